"""The code of docs/platformer.md, which `packages/ci` puts beside this file, does what that page says."""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

PAGE = Path(__file__).with_name("platformer.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def run_pytest(folder, game, tests):
    (folder / "game.py").write_text(game, "utf-8")
    (folder / "test_game.py").write_text(tests, "utf-8")
    command = [sys.executable, "-B", "-m", "pytest", "-s", "-p", "no:cacheprovider"]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False).stdout


def test_the_fault_is_found_and_the_mend_passes(tmp_path):
    (game, tests), (finding, _), (mend,) = blocks("python"), blocks("text"), blocks("diff")
    tests += textwrap.dedent(re.search(r" *def test_\w+\(\):\n.*\n.*\n", finding)[0])
    before, after = (line[1:] for line in mend.splitlines())

    printed = run_pytest(tmp_path, game, tests)
    assert "2 failed" in printed
    assert printed.count("CheckFailed") >= 2
    assert "passes-through-solid" in finding
    assert "passes-through-solid" in printed
    assert "2 passed" in run_pytest(tmp_path, game.replace(before, after), tests)
