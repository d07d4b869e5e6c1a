"""The names under which findings are accepted."""

from functools import partial

import hitproof
import pytest
import starter


def overlap(a, b):
    return True


@pytest.fixture
def accept(tmp_path, monkeypatch):
    monkeypatch.setenv("HITPROOF_ACCEPT", "1")
    return lambda check: check.cases(50).accepted(tmp_path / "file.json").run().data["subject"].split(" (")[0]


def test_a_name_has_its_module_and_scope(accept):
    assert accept(hitproof.overlap(overlap)) == "test_names.overlap"
    assert accept(hitproof.overlap(overlap)) == "test_names.overlap"
    assert accept(hitproof.overlap(partial(starter.overlap))) == "starter.overlap"
    assert (
        accept(hitproof.overlap(lambda a, b: True))
        == "test_names.test_a_name_has_its_module_and_scope.<lambda>"
    )


def test_two_checks_never_share_an_entry(accept):
    accept(hitproof.overlap(lambda a, b: True))
    with pytest.raises(hitproof.CouldNotRun, match=r"\.name\("):
        accept(hitproof.overlap(lambda a, b: False))
    assert accept(hitproof.overlap(lambda a, b: False).name("never")) == "never"
