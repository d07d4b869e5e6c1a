"""What a check found."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Finding:
    """One kind of wrong answer, with the smallest case that shows it."""

    code: str
    case: Any
    got: Any
    want: Any
    why: str
    saved: str = field(repr=False)
    """The line that `Check.saved` and `Check.replay` take."""
    exception: BaseException | None = None
    """For a `crash` or a `timeout`: what your code raises on this case, or where it was stopped."""
    suite: str = ""
    """The suite that the case is of, such as "overlap.circle-rect"."""
    also_in: tuple[str, ...] = ()
    """The other suites of the check that show the same fault."""


@dataclass(frozen=True)
class Report:
    """The result of `Check.run`. `str(report)` is the text that the command prints."""

    verdict: Literal["pass", "fail", "incomplete"]
    cases: int
    findings: tuple[Finding, ...]
    conventions: dict[str, Any]
    """Those on which the suites do not differ."""
    untested: tuple[str, ...] = field(repr=False)
    text: str = field(repr=False)
    data: dict[str, Any] = field(repr=False)
    """The whole JSON report."""

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    def __bool__(self) -> bool:
        """So that `assert check.run()` cannot pass a failure."""
        return self.passed

    def __str__(self) -> str:
        return self.text


class CheckFailed(AssertionError):
    """The code did not pass. The message is the report."""

    report: Report


class CouldNotRun(Exception):
    """There is no verdict, because of a wrong option or contract, say."""
