"""Fails a test, a fixture or a module that builds a check and drops it without running it."""

from __future__ import annotations

import gc
from collections.abc import Generator
from typing import Any

import pytest

from . import _unrun


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport() -> Generator[None, Any, None]:
    _judge((yield).get_result())


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report() -> Generator[None, Any, None]:
    _judge((yield).get_result())


def _judge(report: pytest.TestReport | pytest.CollectReport) -> None:
    if _unrun.alive:
        gc.collect()  # A cycle may be all that keeps one.
    # What outlives the step that built it is there for others, who need not use it.
    for duty in list(_unrun.alive):
        duty.settle()
    if _unrun.dropped and report.passed:
        report.outcome, report.longrepr = "failed", _unrun.complaint(_unrun.dropped)
    _unrun.dropped.clear()
