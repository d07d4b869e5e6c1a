"""The Python and the adapter of the README and docs/guide.md, which `packages/ci` puts beside this file."""

import re
import subprocess
import sys
from pathlib import Path

import pytest


def blocks(page, language):
    text = Path(__file__).with_name(page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize("page", ["README.md", "guide.md"])
def test_the_driver_finds_the_fall_through_the_plank(page, tmp_path):
    (tests,) = blocks(page, "python")
    (tmp_path / "game.py").write_text(blocks("platformer.md", "python")[0], "utf-8")
    (tmp_path / "test_game.py").write_text(tests, "utf-8")

    printed = run(tmp_path, sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider").stdout
    assert "1 failed" in printed
    assert "play: passes-through-solid" in printed
    assert (tmp_path / "play.html").exists() == ("play.html" in tests)


def test_the_adapter_passes_as_it_is_written(tmp_path):
    (commands,) = (block for block in blocks("guide.md", "sh") if "hitproof init" in block)
    for command in commands.splitlines():
        done = run(tmp_path, *command.split())
        assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("PASS")
