"""One check of a function that takes several kinds of shape."""

import json
from collections import namedtuple
from itertools import product

import hitproof
import pytest

BOTH = ["rect", "circle"]
SHAPES = [*BOTH, "segment", "capsule", "obb", "polygon"]
MIXED = {"overlap.rect-circle", "overlap.circle-rect"}


def rounded_box(shape):
    x, y, *size = shape
    return (x, y, x, y, size[0]) if shape.kind == "circle" else (x, y, x + size[0], y + size[1], 0)


def collide(a, b):
    a, b = rounded_box(a), rounded_box(b)
    dx, dy = (max(a[axis] - b[axis + 2], b[axis] - a[axis + 2]) for axis in (0, 1))
    return max(dx, dy) < 0 or max(dx, 0) ** 2 + max(dy, 0) ** 2 < (a[4] + b[4]) ** 2


def only_alike(a, b):
    return a.kind == b.kind and collide(a, b)


def suites(report):
    return {suite["suite"] for suite in report.data["suites"]}


def failing(report):
    return {suite for finding in report.findings for suite in (finding.suite, *finding.also_in)}


def test_every_pair_is_in_one_report():
    report = hitproof.overlap(collide, BOTH).cases(300).run()
    assert report.passed, report.text
    assert suites(report) == {"overlap", "overlap.circle-circle", *MIXED}
    assert len(set(report.untested)) == len(report.untested)


@pytest.mark.parametrize(
    ("door", "places", "kinds"),
    [
        ("point", [0], [*SHAPES, "tiles"]),
        ("ray", [2], [*SHAPES, "tiles"]),
        ("overlap", [0, 1], ["rect", "segment", "polygon"]),
        ("push", [0, 1], ["capsule", "obb"]),
        ("sweep", [0, 2], BOTH),
        ("sweep_both", [0, 2], BOTH),
    ],
)
def test_each_shape_tells_its_kind(door, places, kinds):
    seen = set()
    getattr(hitproof, door)(lambda *it: seen.add(tuple(it[at].kind for at in places)), kinds).cases(20).run()
    assert seen == set(product(kinds, repeat=len(places)))


def test_pairs_may_be_listed_and_types_given():
    seen, disc = set(), namedtuple("Disc", "x y r")

    def note(a, b):
        seen.add(tuple("a disc" if type(it) is disc else it.kind for it in (a, b)))
        return False

    kinds = ["circle", "circle-rect", "rect-tiles", "circle-circle"]
    hitproof.overlap(note, kinds, circle=disc, rect=["x", "y", "w", "h"]).cases(20).run()
    assert seen == {("a disc", "a disc"), ("a disc", "rect"), ("rect", "tiles")}


def test_a_finding_names_its_pairs_and_replays():
    check = hitproof.overlap(only_alike, BOTH).cases(300)
    report = check.run()
    assert failing(report) == MIXED
    finding = report.findings[0]
    assert failing(check.replay(finding.saved).run()) == {finding.suite}
    hitproof.overlap(collide, BOTH).saved(finding.saved).cases(50).check()

    lines = report.text.splitlines()
    start = next(index for index, line in enumerate(lines) if "def test_" in line)
    scope = {"hitproof": hitproof, "only_alike": only_alike}
    exec("\n".join(line[lines[start].index("def test_") :] for line in lines[start : start + 3]), scope)
    (pasted,) = [value for name, value in scope.items() if name.startswith("test_")]
    with pytest.raises(hitproof.CheckFailed):
        pasted()
    scope["only_alike"] = collide
    pasted()


def test_an_exception_is_that_of_its_pair():
    def fragile(a, b):
        if (a.kind, b.kind) == ("circle", "rect"):
            raise NotImplementedError(a.kind, b.kind)
        return collide(a, b)

    (finding,) = hitproof.overlap(fragile, BOTH).cases(100).run().findings
    assert finding.exception.args == ("circle", "rect")


def test_findings_are_accepted_for_each_pair(tmp_path, monkeypatch):
    file = tmp_path / "accepted.json"
    check = hitproof.overlap(only_alike, BOTH).cases(300).accepted(file)
    with monkeypatch.context() as patch:
        patch.setenv("HITPROOF_ACCEPT", "1")
        check.check()
        with pytest.raises(hitproof.CouldNotRun, match="circle-rect"):
            hitproof.overlap(only_alike, ["circle-rect"]).contract("open").accepted(file).run()
    assert all(json.dumps(suite) in file.read_text() for suite in MIXED)
    check.check()
    hitproof.overlap(only_alike, ["circle-rect"]).cases(300).accepted(file).check()


def test_a_pair_can_be_required():
    check = hitproof.overlap(collide, BOTH).cases(100)
    check.require("overlap.circle-rect").check()
    assert check.require("overlap.obb-rect").run().data["unmet"] == ["overlap.obb-rect"]


def test_a_convention_on_which_pairs_differ_is_left_out():
    check = hitproof.overlap(collide, BOTH).cases(100)
    assert check.run().conventions["touching"] == "miss"
    assert (
        "touching" not in check.contract({"overlap": {"circle-rect": {"touching": "hit"}}}).run().conventions
    )


@pytest.mark.parametrize("kinds", [[], ["rect", "circel"], ["rect", "tiles"], ["rect", None], {"rect": 1}])
def test_a_wrong_list_is_refused(kinds):
    with pytest.raises(ValueError, match="the kinds are"):
        hitproof.overlap(collide, kinds)


def test_a_pair_that_has_no_suite_is_not_skipped():
    with pytest.raises(hitproof.CouldNotRun, match="circle-tiles"):
        hitproof.overlap(collide, ["rect", "circle-tiles"]).run()
