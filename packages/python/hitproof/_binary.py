"""Runs the binary, and answers its requests."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from ._answers import plain
from ._watchdog import TimedOut, Watchdog

BINARY = Path(__file__).parent / "bin" / ("hitproof.exe" if sys.platform == "win32" else "hitproof")

Answerer = Callable[[Any], Any]
Suites = Mapping[str, Answerer]


@dataclass(frozen=True)
class Outcome:
    status: int
    printed: list[str]
    """The lines of its output that were not requests."""
    errors: str


def converse(arguments: Sequence[str], folder: Path, hello: Mapping[str, Any], suites: Suites) -> Outcome:
    """Run one command in the folder, with this process as its adapter."""
    __tracebackhide__ = True
    printed, log = [], folder / "errors"
    with log.open("wb") as errors:
        process = subprocess.Popen(
            [BINARY, *arguments, "--", "-"],
            cwd=folder,
            env=os.environ | {"NO_COLOR": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            bufsize=1 << 16,
        )
    assert process.stdin and process.stdout
    try:
        with Watchdog() as watchdog:
            for line in process.stdout:
                if line.startswith(b'{"seq":'):
                    _send(process.stdin, _reply_to(json.loads(line), hello, suites, watchdog))
                else:
                    printed.append(line.decode().rstrip("\r\n"))
        return Outcome(process.wait(), printed, log.read_text("utf-8", "replace").strip())
    finally:
        process.kill()
        process.wait()
        process.stdout.close()
        with contextlib.suppress(OSError):
            process.stdin.close()


def _send(pipe: IO[bytes], reply: Mapping[str, Any]) -> None:
    line = json.dumps(reply, default=plain, skipkeys=True, separators=(",", ":")) + "\n"
    # A run that is out of time ends without waiting for its last reply.
    with contextlib.suppress(OSError):
        pipe.write(line.encode())
        pipe.flush()


def _reply_to(
    request: Mapping[str, Any], hello: Mapping[str, Any], suites: Suites, watchdog: Watchdog
) -> dict[str, Any]:
    if request["op"] == "hello":
        return {"seq": request["seq"], **hello, "suites": list(suites)}
    answer = suites[request["op"]]
    try:
        answers = watchdog.within(request["within_ms"] / 1000, partial(_answer_all, answer, request["cases"]))
    except TimedOut:
        return {"seq": request["seq"], "timed_out": True}
    return {"seq": request["seq"], "answers": answers}


def _answer_all(answer: Answerer, cases: Sequence[Any]) -> list[Any]:
    answers = []
    for case in cases:
        try:
            answers.append(answer(case))
        except (Exception, SystemExit) as error:  # noqa: BLE001 (it becomes a finding, with its case)
            answers.append({"error": f"{type(error).__name__}: {error}"})
    return answers


def exception_on(case: Any, answer: Answerer, seconds: float) -> BaseException | None:
    """What the code raises on this case, with a traceback that starts in that code."""
    try:
        with Watchdog() as watchdog:
            watchdog.within(seconds, partial(answer, case))
    except (Exception, SystemExit, TimedOut) as error:  # noqa: BLE001 (it is returned)
        entry = error.__traceback__
        while entry and entry.tb_next and entry.tb_frame.f_globals.get("__package__") == __package__:
            entry = entry.tb_next
        return error.with_traceback(entry)
    return None
