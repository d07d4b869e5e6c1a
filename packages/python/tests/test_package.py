"""The installed package. `packages/ci` puts the starter beside this file, for its examples."""

import json
import subprocess
import sys
import threading
from array import array
from collections import namedtuple

import hitproof
import pytest
import starter
from starter import overlap


def broken(a, b):
    return overlap(a, [b[0], b[1], b[2], b[2]])


def codes(check):
    return [finding.code for finding in check.run().findings]


def test_overlap(capsys):
    hitproof.overlap(overlap).check()
    assert "overlap" in capsys.readouterr().out


def test_broken_code_fails_with_the_report():
    with pytest.raises(AssertionError) as caught:
        hitproof.overlap(broken).cases(500).check()
    report = caught.value.report
    assert report.verdict == "fail" and not report and report.text in str(caught.value)
    for finding in report.findings:
        assert finding.code in report.text
        assert broken(finding.case["a"], finding.case["b"]) == finding.got != finding.want


@pytest.mark.parametrize("name", starter.SUITES)
def test_every_suite_passes_its_example(name):
    query, _, shapes = name.partition(".")
    report = getattr(hitproof, query)(starter.SUITES[name], *filter(None, [shapes])).cases(100).run()
    assert report.passed and report.cases > 0, report.text
    assert [suite["suite"] for suite in report.data["suites"]] == [name]


def test_both_may_move():
    def cast(a, da, b, db):
        hit = starter.sweep(a, [da[0] - db[0], da[1] - db[1]], b)
        return hit and hit["t"]

    hitproof.sweep_both(cast).require("both-move").cases(500).check()
    assert codes(hitproof.sweep_both(lambda a, da, b, _: starter.sweep(a, da, b)).cases(500))


def test_a_world_gets_shapes_and_queries():
    kinds = set()

    class Queried(starter.Pairs):
        def query(self, rect):
            return (body for body, own in self.rects.items() if overlap(own, rect))

    class Round(starter.Pairs):
        def add(self, body, shape, options):
            kinds.add((options["kind"], type(shape).__name__))
            self.rects[body] = shape

        def step(self, dt):
            return set()

    hitproof.pairs(Queried, can=["queries"]).require("queries").cases(200).check()
    assert codes(hitproof.pairs(Round, can=["circles"], circle=namedtuple("Disc", "x y r")).cases(200))
    assert kinds == {("rect", "list"), ("circle", "Disc")}


def test_an_exception_shows_its_traceback_at_the_shrunk_case():
    def fragile(a, b):
        if a[2] > b[2]:
            raise ValueError(f"too wide: {a}")
        return overlap(a, b)

    with pytest.raises(hitproof.CheckFailed) as caught:
        hitproof.overlap(fragile).cases(500).check()
    (finding,) = caught.value.report.findings
    assert caught.value.__cause__ is finding.exception
    assert str(finding.exception) == f"too wide: {finding.case['a']}"
    assert finding.exception.__traceback__.tb_frame.f_code is fragile.__code__


def test_a_hang_is_a_finding_in_any_thread():
    def endless(a, b):
        while a[2] > b[2]:
            pass
        return overlap(a, b)

    reports = []
    thread = threading.Thread(
        target=lambda: reports.append(hitproof.overlap(endless).timeout(0.1).cases(100).run()), daemon=True
    )
    thread.start()
    thread.join()
    (finding,) = reports[0].findings
    assert finding.code == "timeout"
    assert finding.exception.__traceback__.tb_frame.f_code is endless.__code__


def test_an_interrupt_reaches_the_test_runner():
    def interrupted(a, b):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        hitproof.overlap(interrupted).run()


@pytest.mark.parametrize("answer", [None, object(), float("nan"), "yes"])
def test_nonsense_is_a_bad_answer(answer):
    assert codes(hitproof.overlap(lambda a, b: answer).cases(50)) == ["bad-answer"]


@pytest.mark.parametrize(
    ("rect", "number"),
    [
        (lambda *fields: [int(field) for field in fields], "i32"),
        (lambda *fields: array("f", fields), "f32"),
        (namedtuple("Rect", "x y w h"), "f64"),
    ],
)
def test_a_type_of_ones_own_brings_its_number(rect, number):
    report = hitproof.overlap(overlap, rect=rect).cases(500).run()
    assert report.passed and f"({number}, xywh)" in report.data["subject"]


def test_fields_may_be_named():
    def contains(rect, at):
        return rect.x <= at.x < rect.x + rect.width and rect.y <= at.y < rect.y + rect.height

    hitproof.point(contains, rect=["x", "y", "width", "height"], vector=["x", "y"]).cases(500).check()


def test_the_printed_test_fails_until_the_code_is_mended():
    lines = hitproof.overlap(broken, number="i32").cases(500).run().text.splitlines()
    start = next(index for index, line in enumerate(lines) if "def test_" in line)
    source = "\n".join(line[lines[start].index("def test_") :] for line in lines[start : start + 3])
    scope = {"hitproof": hitproof, "broken": broken}
    exec(source, scope)
    (pasted,) = [value for name, value in scope.items() if name.startswith("test_")]
    with pytest.raises(hitproof.CheckFailed):
        pasted()
    scope["broken"] = overlap
    pasted()


def test_a_saved_case_replays():
    finding = hitproof.overlap(broken).cases(500).run().findings[0]
    assert codes(hitproof.overlap(broken).replay(finding.saved)) == [finding.code]
    hitproof.overlap(overlap).saved(finding.saved).cases(50).check()


def test_accepted_findings_pass_until_they_change(tmp_path, monkeypatch):
    def check(code):
        return hitproof.overlap(code).cases(500).accepted(tmp_path / "accepted.json")

    assert not check(broken).run().passed
    with monkeypatch.context() as patch:
        patch.setenv("HITPROOF_ACCEPT", "1")
        check(broken).check()
    check(broken).check()
    assert not check(lambda a, b: not overlap(a, b)).run().passed


def test_only_the_given_contract_applies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hitproof.toml").write_text('[overlap]\ntouching = "hit"\n')
    check = hitproof.overlap(overlap).cases(200)
    assert check.run().conventions["touching"] == "miss"
    for contract in ["closed", "hitproof.toml", {"overlap": {"touching": "hit"}}]:
        assert check.contract(contract).run().verdict == "fail"


def test_a_mistake_is_named():
    with pytest.raises(ValueError, match="circel"):
        hitproof.overlap(overlap, "circel-rect")
    with pytest.raises(TypeError, match="rectangle"):
        hitproof.overlap(overlap, rectangle=list)
    with pytest.raises(hitproof.CouldNotRun, match="margn"):
        hitproof.overlap(overlap).contract({"margn": 1}).check()
    with pytest.raises(hitproof.CouldNotRun, match="cases"):
        hitproof.overlap(overlap).cases(0).check()


@pytest.mark.parametrize("command", [["hitproof"], [sys.executable, "-m", "hitproof"]])
def test_the_command_is_installed(command):
    tunnel = ["tunnel", "--speed", "900", "--hz", "60", "--wall", "4", "--size", "2"]
    result = subprocess.run([*command, *tunnel], capture_output=True, text=True, check=False)
    assert result.returncode == 1 and "substeps" in result.stdout


def test_a_level_with_several_layers_takes_the_name_of_one(tmp_path):
    class Still:
        def __init__(self, level, rect):
            self.at = rect[:2]

        def move(self, by):
            return self.at

    size = {"width": 8, "height": 8}
    layers = [
        {"type": "tilelayer", "name": name, "data": [0] * 56 + [1] * 8, **size} for name in ("Walls", "Moss")
    ]
    level = tmp_path / "level.tmj"
    tile = {"tilewidth": 16, "tileheight": 16}
    level.write_text(json.dumps({"orientation": "orthogonal", "layers": layers, **size, **tile}))
    check = hitproof.tiles(Still).cases(200)
    with pytest.raises(hitproof.CouldNotRun, match="Moss"):
        check.map(level).run()
    assert check.map(level, layers="Walls", tiles=["solid=1"]).run().findings


def test_a_misspelt_capability_is_refused():
    with pytest.raises(hitproof.CouldNotRun, match=r"\blayer\b"):
        hitproof.pairs(starter.Pairs, can=["layer"]).cases(20).check()
