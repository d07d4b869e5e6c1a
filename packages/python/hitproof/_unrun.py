"""Notices a check that is dropped without having been run or refined. `_pytest_plugin` reports it sooner."""

from __future__ import annotations

import atexit
import os
import sys
import traceback
import weakref
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from ._source import callers_frame

CALLS_COMPARED = 3


class Origin(NamedTuple):
    place: str
    name: str
    calls: tuple[object, ...]
    """Tells apart the checks of one line, and those that one helper builds for several callers."""


alive: weakref.WeakSet[Duty] = weakref.WeakSet()
dropped: list[Origin] = []
_used: set[Origin] = set()


class Duty:
    """Lives as long as its check. One that is kept may yet be run, by a test that was not selected, say."""

    def __init__(self, name: str) -> None:
        frame = callers_frame()
        calls = tuple(
            (it.f_code, it.f_lasti) for it, _ in islice(traceback.walk_stack(frame), CALLS_COMPARED)
        )
        self.origin = Origin(f"{frame.f_code.co_filename}:{frame.f_lineno}", name, calls)
        self.is_open = True
        self._dropped = dropped  # The module's names may be gone by the time of `__del__`.
        alive.add(self)

    def settle(self) -> None:
        self.is_open = False
        alive.discard(self)
        _used.add(self.origin)

    def __del__(self) -> None:
        if self.is_open:
            self._dropped.append(self.origin)


def complaint(origins: Iterable[Origin]) -> str:
    return "\n".join(
        f"{place}: the check of {name} was built but never run: end it with `.check()`"
        for place, name, _ in dict.fromkeys(origins)
    )


@atexit.register
def _fail_at_exit() -> None:
    # A `setUp` builds its check for every test, also for those that do not need it.
    forgotten = [origin for origin in dropped if origin not in _used]
    if forgotten and not hasattr(sys, "ps1"):
        try:
            print(f"hitproof: {complaint(forgotten)}", file=sys.stderr, flush=True)
            sys.stdout.flush()
        finally:
            os._exit(1)  # Nothing else changes the status this late.
