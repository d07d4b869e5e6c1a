"""The part of a report that is committed: the verdict, the conventions and the findings' codes."""

import difflib
import json
from pathlib import Path

from .catalog import ENGINES, Subject
from .hitproof import Report


def finding_codes(suite: Report) -> list[str]:
    return sorted({finding["code"] for finding in suite["findings"]})


def render(report: Report) -> str:
    """Leave out cases and counts, which change whenever a generator does."""
    suites = {
        suite["suite"]: {
            "conventions": dict(sorted(suite["conventions"].items())),
            "findings": finding_codes(suite),
        }
        for suite in report["suites"]
    }
    return json.dumps({"verdict": report["verdict"], "suites": suites}, indent=2) + "\n"


def path_of(subject: Subject) -> Path:
    return ENGINES / "snapshots" / f"{subject.name}.json"


def write(subject: Subject, report: Report) -> None:
    path_of(subject).parent.mkdir(exist_ok=True)
    path_of(subject).write_text(render(report), encoding="utf-8")


def difference(subject: Subject, report: Report) -> str:
    """Return a unified diff from the snapshot to this report: empty when they agree."""
    before = path_of(subject).read_text(encoding="utf-8").splitlines()
    after = render(report).splitlines()
    return "\n".join(difflib.unified_diff(before, after, "snapshot", "this run", lineterm=""))
