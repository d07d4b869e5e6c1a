"""Stops a function that does not return."""

from __future__ import annotations

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydevd")
RETRY_SECONDS = 0.05


class TimedOut(BaseException):
    """Raised inside code that ran out of time. It is no `Exception`, so that the code does not catch it."""


def within(seconds: float, work: Callable[[], T]) -> T:
    """Do the work in this thread, and raise `TimedOut` in it once it has taken too long."""
    worker, done, turn = threading.get_ident(), threading.Event(), threading.Lock()
    is_late = False

    def watch() -> None:
        nonlocal is_late
        wait = min(seconds, threading.TIMEOUT_MAX)
        while not done.wait(wait) and not _is_at_breakpoint(worker):
            with turn:
                if not done.is_set():
                    is_late = True
                    # Unlike a signal, this works on Windows and outside the main thread.
                    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    interrupt(ctypes.c_ulong(worker), ctypes.py_object(TimedOut))
            wait = RETRY_SECONDS

    watcher = threading.Thread(target=watch, name="hitproof watchdog", daemon=True)
    watcher.start()
    try:
        result = work()
    finally:
        try:
            with turn:
                done.set()
        finally:
            # The interruption may itself have landed in the lines above.
            done.set()
            watcher.join()
    if is_late:
        # A bare `except:` swallowed it, so the result is not what the code would have given.
        raise TimedOut
    return result


def _is_at_breakpoint(thread: int) -> bool:
    """Whether a debugger runs above our own frame. One below it has only started the program."""
    for frame, _ in traceback.walk_stack(sys._current_frames()[thread]):
        if frame.f_code is within.__code__:
            break
        if frame.f_globals.get("__name__", "").startswith(DEBUGGERS):
            return True
    return False
