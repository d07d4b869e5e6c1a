"""A check that is ready to run, and its options."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import wraps
from pathlib import Path
from typing import Any, NoReturn, TypeVar, cast

from ._binary import Answerer, Outcome, Suites, converse, exception_on
from ._names import claim_entry, full_name
from ._report import CheckFailed, CouldNotRun, Finding, Report
from ._unrun import Duty

FilePath = str | os.PathLike[str]
Method = TypeVar("Method", bound=Callable[..., Any])

HANG_SECONDS = 0.5
"""How long a case that is known to hang runs again, to show where."""


@dataclass(frozen=True)
class Subject:
    code: object
    hello: Mapping[str, Any]
    suites: Suites
    test_template: str
    rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Tables of the contract that hold beside the user's own."""
    during_run: Callable[[], AbstractContextManager[None]] = nullcontext
    rerun: Answerer | None = None
    """Runs a saved case, where that is not what the suite is sent."""


def _uses_check(method: Method) -> Method:
    """A check that is run or refined is not forgotten, even if the call fails."""

    @wraps(method)
    def call(self: Check, /, *arguments: Any, **keywords: Any) -> Any:
        __tracebackhide__ = True
        self._duty.settle()
        return method(self, *arguments, **keywords)

    return cast("Method", call)


@dataclass(frozen=True, repr=False)
class Check:
    """Does nothing until `check` or `run` is called. Each option returns a new check."""

    _subject: Subject
    _hello: Mapping[str, Any] = field(default_factory=dict)
    _flags: Mapping[str, object] = field(default_factory=dict)
    _repeated: tuple[str, ...] = ()
    _saved: str = ""
    _only_saved: bool = False
    _duty: Duty = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_duty", Duty(self._subject.hello["name"]))

    @_uses_check
    def __bool__(self) -> NoReturn:
        __tracebackhide__ = True
        raise TypeError("a check is neither true nor false until it is run: end it with `.check()`")

    @_uses_check
    def contract(self, contract: Mapping[str, Any] | FilePath) -> Check:
        """Hold the code to a contract: a dict, a TOML file, "open" or "closed"."""
        if isinstance(contract, Mapping):
            return self._flag("contract", None)._saying(contract=contract)
        is_built_in = contract in ("open", "closed")
        return self._flag("contract", contract if is_built_in else _absolute(contract))._saying(contract={})

    @_uses_check
    def name(self, name: str) -> Check:
        """Set what the report and the file of accepted findings call the code."""
        return self._saying(name=name)

    @_uses_check
    def seed(self, seed: int) -> Check:
        """Make other seeded cases."""
        return self._flag("seed", seed)

    @_uses_check
    def cases(self, cases: int) -> Check:
        """Run this many cases of each suite, in place of its default."""
        return self._flag("cases", cases)

    @_uses_check
    def frames(self, frames: int) -> Check:
        """In `play`, take this many frames, in place of 300,000."""
        return self._flag("frames", frames)

    @_uses_check
    def time(self, seconds: float) -> Check:
        """Run cases for this long."""
        return self._flag("time", seconds)

    @_uses_check
    def shard(self, shard: int, shards: int) -> Check:
        """Run only one part of the cases, counted from 1."""
        return self._flag("shard", f"{shard}/{shards}")

    @_uses_check
    def timeout(self, seconds: float) -> Check:
        """Stop the code after this long on one batch of cases, in place of 10 seconds."""
        return self._flag("timeout", seconds)

    @_uses_check
    def require(self, name: str) -> Check:
        """Fail if this capability or class, such as "layers" or "tunnelling", goes untested."""
        return self._with(_repeated=(*self._repeated, f"--require={name}"))

    @_uses_check
    def map(self, path: FilePath, *, layers: Sequence[str] = (), tiles: Sequence[str] = ()) -> Check:
        """In `tiles`, also walk through this level. The options are `--map-layer` and `--map-tiles`."""
        options = [f"--map={_absolute(path)}"]
        for flag, values in [("--map-layer", layers), ("--map-tiles", tiles)]:
            options += [f"{flag}={value}" for value in ([values] if isinstance(values, str) else values)]
        return self._with(_repeated=(*self._repeated, *options))

    @_uses_check
    def html(self, path: FilePath) -> Check:
        """Also write the report as one page."""
        return self._flag("html", _absolute(path))

    @_uses_check
    def accepted(self, path: FilePath) -> Check:
        """Pass with the findings in this file, and no others. HITPROOF_ACCEPT=1 writes it."""
        return self._flag("accepted", _absolute(path))

    @_uses_check
    def saved(self, text: str) -> Check:
        """Run the saved cases in this text first."""
        return self._with(_saved=f"{self._saved}{text}\n")

    @_uses_check
    def replay(self, text: str) -> Check:
        """Run the saved cases in this text, and nothing else."""
        return self.saved(text)._with(_only_saved=True)

    @_uses_check
    def check(self) -> None:
        """Raise `CheckFailed` with the report unless the code passes, and print the report if it does."""
        __tracebackhide__ = True
        report = self.run()
        if not report.passed:
            failure = CheckFailed(f"\n{report}")
            failure.report = report
            raise failure from next((each.exception for each in report.findings if each.exception), None)
        _print(report.text)

    @_uses_check
    def run(self) -> Report:
        """Return the report, whatever its verdict. `CouldNotRun` means that there is none."""
        __tracebackhide__ = True
        accepts = self._flags.get("accepted") and os.environ.get("HITPROOF_ACCEPT") == "1"
        with self._subject.during_run():
            outcome = self._command("replay" if self._only_saved else "accept" if accepts else "check")
        if not outcome.printed:
            raise _no_verdict(outcome)
        # Standard error says why `accept` left an entry as it was, say.
        text = "\n".join([*outcome.printed[1:], *outcome.errors.splitlines()])
        report = self._report(json.loads(outcome.printed[0]), text)
        if report.passed and outcome.status != 0:
            raise _no_verdict(outcome)
        return report

    @_uses_check
    def _with(self, **changes: Any) -> Check:
        return replace(self, **changes)

    def _flag(self, name: str, value: object) -> Check:
        return self._with(_flags={**self._flags, name: value})

    def _saying(self, **fields: object) -> Check:
        return self._with(_hello={**self._hello, **fields})

    def _command(self, command: str) -> Outcome:
        __tracebackhide__ = True
        flags = {**self._flags, "caller": self._subject.test_template}
        if command == "replay":
            flags = {name: flags.get(name) for name in ("contract", "timeout", "html", "caller")}
            more = ["saved cases"]
        else:
            more = [*(f"--suite={suite}" for suite in self._subject.suites), *self._repeated]
            more += ["--save=saved cases"] if self._saved else []
        arguments = [f"--{name}={value}" for name, value in flags.items() if value is not None]
        # In an empty folder, no contract or accepted findings of some other check are picked up.
        with tempfile.TemporaryDirectory(prefix="hitproof-") as folder:
            Path(folder, "saved cases").write_text(self._saved, "utf-8")
            hello = self._hello_for(command)
            return converse([command, *arguments, *more], Path(folder), hello, self._subject.suites)

    def _hello_for(self, command: str) -> dict[str, Any]:
        hello, file = {**self._subject.hello, **self._hello}, self._flags.get("accepted")
        for table, rules in self._subject.rules.items():
            contract = hello.get("contract", {})
            hello["contract"] = {**contract, table: {**rules, **contract.get(table, {})}}
        if file and "name" not in self._hello:
            hello["name"] = full_name(self._subject.code)
            if command == "accept":
                owner = self._subject.code, hello, self._flags.get("contract")
                for suite in self._subject.suites:
                    claim_entry(file, suite, hello["name"], owner)
        return hello

    def _report(self, data: dict[str, Any], text: str) -> Report:
        suites = data["suites"]
        found = [(suite["suite"], each) for suite in suites for each in suite["findings"]]
        return Report(
            verdict=data["verdict"],
            cases=sum(suite["cases"] for suite in suites),
            findings=tuple(self._finding(suite, each) for suite, each in found if not each.get("same_as")),
            conventions=_agreed([suite["conventions"] for suite in suites]),
            untested=tuple(dict.fromkeys(name for suite in suites for name in suite["untested"])),
            text=text,
            data=data,
        )

    def _finding(self, suite: str, data: Mapping[str, Any]) -> Finding:
        saved, exception = json.dumps(data.get("saved"), separators=(",", ":")), None
        if data["code"] in ("crash", "timeout") and data.get("saved"):
            patience = float(str(self._flags.get("timeout", 10)))
            seconds = min(patience, HANG_SECONDS) if data["code"] == "timeout" else patience
            rerun = self._subject.rerun or self._subject.suites[suite]
            with self._subject.during_run():
                exception = exception_on(json.loads(saved)["case"], rerun, seconds)
        return Finding(
            code=data["code"],
            case=data.get("case"),
            got=data.get("got"),
            want=data.get("want"),
            why=data["why"],
            saved=saved,
            exception=exception,
            suite=suite,
            also_in=tuple(data.get("also_in") or ()),
        )


def _agreed(conventions: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    merged = {key: value for own in conventions for key, value in own.items()}
    return {
        key: value
        for key, value in merged.items()
        if all(own.get(key, value) == value for own in conventions)
    }


def _absolute(path: FilePath) -> Path:
    return Path(path).absolute()


def _no_verdict(outcome: Outcome) -> CouldNotRun:
    reason = outcome.errors.removeprefix("error: ").split("\n\nFor more information")[0]
    return CouldNotRun(reason or "\n".join(outcome.printed) or f"hitproof ended with status {outcome.status}")


def _print(text: str) -> None:
    try:
        print(text)
    except UnicodeEncodeError:
        print(text.encode("ascii", "replace").decode())
