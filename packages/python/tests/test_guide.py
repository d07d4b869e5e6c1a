"""The Python and the adapter of the README and docs/guide.md, which `packages/ci` puts beside this file."""

import pytest
from pages import blocks, run, run_pytest


@pytest.mark.parametrize("page", ["README.md", "guide.md"])
def test_the_driver_finds_the_fall_through_the_plank(page, tmp_path):
    (tests,) = blocks(page, "python")
    printed = run_pytest(tmp_path, blocks("platformer.md", "python")[0], tests)
    assert "1 failed" in printed
    assert "play: passes-through-solid" in printed
    assert (tmp_path / "play.html").exists() == ("play.html" in tests)


def test_the_adapter_passes_as_it_is_written(tmp_path):
    (commands,) = (block for block in blocks("guide.md", "sh") if "hitproof init" in block)
    for command in commands.splitlines():
        done = run(tmp_path, *command.split())
        assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("PASS")
