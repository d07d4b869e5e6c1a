"""Reads and runs the examples of the pages that `packages/ci` puts beside this file."""

import re
import subprocess
import sys
from pathlib import Path


def blocks(page, language):
    text = Path(__file__).with_name(page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def run(folder, *command, given=None):
    return subprocess.run(
        command, cwd=folder, input=given, capture_output=True, encoding="utf-8", check=False
    )


def run_pytest(folder, game, tests):
    (folder / "game.py").write_text(game, "utf-8")
    (folder / "test_game.py").write_text(tests, "utf-8")
    return run(folder, sys.executable, "-B", "-m", "pytest", "-s", "-p", "no:cacheprovider").stdout
