"""A check that is never run passes nothing."""

import subprocess
import sys

import hitproof
import pytest
from starter import overlap

START = "import hitproof, pytest, unittest\nfrom operator import eq\n"
FORGOTTEN = {
    "bare": "def test_it():\n    hitproof.overlap(eq)",
    "refined": "def test_it():\n    hitproof.overlap(eq).cases(5)",
    "not called": "def test_it():\n    assert hitproof.overlap(eq).check",
    "returned": "def test_it():\n    return hitproof.overlap(eq)",
    "in a cycle": "def test_it():\n    it = [hitproof.overlap(eq)]; it.append(it)",
    "option dropped": "def test_it():\n    it = hitproof.overlap(eq).cases(5); it.seed(1); it.run()",
    "in a module": "def test_it(): pass\nhitproof.overlap(eq)",
}
SOUND = """
BASE = hitproof.overlap(eq).cases(5)
FOR_A_SKIPPED_TEST = hitproof.overlap(eq)

@pytest.fixture
def check():
    return hitproof.overlap(eq)

def test_refined():
    for seed in (1, 2):
        BASE.seed(seed).run()

def test_unused_fixture(check):
    pass

def test_refused():
    with pytest.raises(TypeError):
        hitproof.overlap(eq).map("level", layer="Walls")

def test_skipped():
    check = hitproof.overlap(eq)
    pytest.skip()

class Suite(unittest.TestCase):
    def setUp(self):
        self.check = hitproof.overlap(eq).cases(5)

    def test_with(self):
        self.check.run()

    def test_without(self):
        pass
"""


def run(runner, source, folder):
    (folder / "test_it.py").write_text(START + source)
    command = [sys.executable, "-m", runner, "test_it.py"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return result.returncode, result.stdout + result.stderr


def test_a_check_is_no_truth_value():
    with pytest.raises(TypeError, match=r"\.check\(\)"):
        assert hitproof.overlap(overlap)


def test_only_a_report_that_passes_is_true():
    assert hitproof.overlap(overlap).cases(50).run()
    assert not hitproof.overlap(lambda a, b: True).cases(50).run()
    assert not hitproof.Report("incomplete", 0, (), {}, (), "", {})


@pytest.mark.parametrize("source", FORGOTTEN.values(), ids=FORGOTTEN.keys())
def test_pytest_fails(source, tmp_path):
    status, output = run("pytest", source, tmp_path)
    assert status != 0 and "test_it.py:4: the check of eq was built but never run" in output, output


def test_unittest_fails(tmp_path):
    source = "class Suite(unittest.TestCase):\n    def test_it(self): hitproof.overlap(eq).cases(5)"
    status, output = run("unittest", source, tmp_path)
    assert status == 1 and "test_it.py:4: the check of eq was built but never run" in output, output


@pytest.mark.parametrize("runner", ["pytest", "unittest"])
def test_there_is_no_false_alarm(runner, tmp_path):
    status, output = run(runner, SOUND, tmp_path)
    assert status == 0, output
