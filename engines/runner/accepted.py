"""A subject's accepted file, in which every code must have a defect for its reason."""

import json
import re
from typing import Any

from . import hitproof
from .catalog import ENGINES, Catalog, Subject


def read(subject: Subject) -> dict[str, Any]:
    """Return the accepted codes of each suite."""
    path = ENGINES / subject.accepted
    subjects = json.loads(path.read_text(encoding="utf-8"))["subjects"] if path.exists() else {}
    # The file is written anew by one adapter, so no suite is in it twice.
    return {name: suite["codes"] for suites in subjects.values() for name, suite in suites.items()}


def unexplained(catalog: Catalog, subject: Subject, report: hitproof.Report) -> list[str]:
    """Describe each code that no defect explains, and each suite that did not finish."""
    lines = []
    for suite in report["suites"]:
        name = suite["suite"]
        new = [found for found in suite["evidence"] if not catalog.reason(subject, name, found["code"])]
        lines += [f"{name} {found['code']}: {json.dumps(found['case'])}" for found in new]
        if "cut_short" in suite:
            lines.append(f"{name} was cut short: {suite['cut_short']}")
    return lines


def rewrite(catalog: Catalog, subject: Subject) -> hitproof.Report:
    """Accept what a default run finds, unless some of it is unexplained."""
    path = ENGINES / subject.accepted
    path.parent.mkdir(exist_ok=True)
    before = path.read_bytes() if path.exists() else None
    path.unlink(missing_ok=True)
    is_explained = False
    try:
        report = hitproof.run("accept", subject, [])
        is_explained = not unexplained(catalog, subject, report)
    finally:
        if not is_explained:
            path.unlink(missing_ok=True)
            if before is not None:
                path.write_bytes(before)
    if is_explained:
        _give_reasons(catalog, subject)
    return report


def _give_reasons(catalog: Catalog, subject: Subject) -> None:
    path = ENGINES / subject.accepted
    reasons = [
        catalog.reason(subject, suite, code) for suite, codes in read(subject).items() for code in codes
    ]
    if not reasons:
        path.unlink(missing_ok=True)
        return
    # In place, to keep the layout that `hitproof accept` gives the file.
    text = re.sub('"reason": ""', lambda _: f'"reason": "{reasons.pop(0)}"', path.read_text(encoding="utf-8"))
    path.write_text(text, encoding="utf-8")
