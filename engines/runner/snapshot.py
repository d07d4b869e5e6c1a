"""The part of a report that is committed: each suite's conventions."""

import difflib
import json
from pathlib import Path

from .catalog import ENGINES, Subject
from .hitproof import Report


def render(report: Report) -> str:
    """Leave out cases and counts, which change whenever a generator does."""
    lines = [
        f'  "{suite["suite"]}": {json.dumps(suite["described"] | suite["conventions"], sort_keys=True)}'
        for suite in report["suites"]
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def path_of(subject: Subject) -> Path:
    return ENGINES / "snapshots" / f"{subject.name}.json"


def read(subject: Subject) -> Report:
    snapshot: Report = json.loads(path_of(subject).read_text(encoding="utf-8"))
    return snapshot


def write(subject: Subject, report: Report) -> None:
    path_of(subject).parent.mkdir(exist_ok=True)
    path_of(subject).write_text(render(report), encoding="utf-8")


def difference(subject: Subject, report: Report) -> str:
    """Return a unified diff from the snapshot to this report: empty when they agree."""
    path = path_of(subject)
    before = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    after = render(report).splitlines()
    return "\n".join(difflib.unified_diff(before, after, "snapshot", "this run", lineterm=""))
