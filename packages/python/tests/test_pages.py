"""The examples of docs/platformer.md, docs/python.md and docs/tiles.md do what those pages say."""

import json
import re

from pages import blocks, run, run_pytest

GAME, TESTS = blocks("platformer.md", "python")
FINDING, PASS = blocks("platformer.md", "text")
(MEND,) = blocks("platformer.md", "diff")
MENDED = GAME.replace(*(line[1:] for line in MEND.splitlines()))
REPLAY = re.search(r"def test_\w+\(\):\n.*\n.*\n", FINDING)[0]


def assert_quoted(quote, printed):
    """But for its numbers, which change with the search."""

    def words(text):
        return re.sub(r"\d[\d,]*", "0", " ".join(text.split()))

    for line in quote.splitlines():
        assert words(line) in words(printed), printed


def test_the_platformer_fails_as_quoted(tmp_path):
    printed = run_pytest(tmp_path, GAME, TESTS + REPLAY)
    assert "2 failed" in printed
    assert printed.count("CheckFailed") >= 2
    assert_quoted(FINDING, printed)


def test_the_mended_platformer_passes_as_quoted(tmp_path):
    printed = run_pytest(tmp_path, MENDED, TESTS + REPLAY)
    assert "2 passed" in printed
    assert_quoted(PASS, printed)


def test_every_example_of_the_python_page_passes(tmp_path):
    examples, (driver, _) = blocks("python.md", "python"), TESTS.split("def test_play")
    printed = run_pytest(tmp_path, MENDED, "".join([driver, *examples]))
    assert f" {len(examples)} passed" in printed, printed


def test_the_walk_on_the_wire_has_the_right_answer(tmp_path):
    (exchange,) = (block for block in blocks("tiles.md", "text") if block.startswith(">"))
    case, answer = (json.loads(line[1:]) for line in exchange.splitlines())
    requests = [{"seq": 0, "op": "hello", "protocol": 1}, {"seq": 1, "op": "tiles", "cases": [case]}]
    done = run(
        tmp_path, "hitproof", "serve", "--form=xywh", given="".join(json.dumps(it) + "\n" for it in requests)
    )
    assert json.loads(done.stdout.splitlines()[-1])["answers"] == [answer]
