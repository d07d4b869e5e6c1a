"""Stops a function that does not return."""

from __future__ import annotations

import ctypes
import math
import sys
import threading
import traceback
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")

DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydevd")
LOOK_SECONDS = 0.05


class TimedOut(BaseException):
    """Raised inside code that ran out of time. It is no `Exception`, so that the code does not catch it."""


class Watchdog:
    """One thread that watches many pieces of work, as starting one takes as long as a frame of a game."""

    def __init__(self) -> None:
        self._worker, self._done, self._turn = threading.get_ident(), threading.Event(), threading.Lock()
        self._watcher = threading.Thread(target=self._watch, name="hitproof watchdog", daemon=True)
        self._deadline, self._is_late = math.inf, False

    def __enter__(self) -> Self:
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._watcher.join()

    def within(self, seconds: float, work: Callable[[], T]) -> T:
        """Do the work in this thread, and raise `TimedOut` in it once it has taken too long."""
        try:
            self._is_late, self._deadline = False, monotonic() + seconds
            result = work()
        finally:
            try:
                with self._turn:
                    self._deadline = math.inf
            finally:
                # The interruption may itself have landed in the lines above.
                self._deadline = math.inf
        if self._is_late:
            # A bare `except:` swallowed it, so the result is not what the code would have given.
            raise TimedOut
        return result

    def _watch(self) -> None:
        while not self._done.wait(LOOK_SECONDS):
            with self._turn:
                if monotonic() < self._deadline:
                    continue
                if _is_at_breakpoint(self._worker):
                    self._deadline = math.inf
                else:
                    self._is_late = True
                    # Unlike a signal, this works on Windows and outside the main thread.
                    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    interrupt(ctypes.c_ulong(self._worker), ctypes.py_object(TimedOut))


def _is_at_breakpoint(thread: int) -> bool:
    """Whether a debugger runs above our own frame. One below it has only started the program."""
    for frame, _ in traceback.walk_stack(sys._current_frames()[thread]):
        if frame.f_code is Watchdog.within.__code__:
            break
        if frame.f_globals.get("__name__", "").startswith(DEBUGGERS):
            return True
    return False
