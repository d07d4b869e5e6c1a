"""Plays a user's game, one turn of the protocol at a time."""

from __future__ import annotations

import random
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import repeat
from pathlib import Path
from typing import Any, Protocol

from . import _frames, _source
from ._check import Check, Subject
from ._frames import Mistake, shown
from ._names import short_name

USUAL_DT = 1 / 60
MESSAGE_LINES = 4
TRACEBACK_ENTRIES = 4

RandomState = tuple[Any, Any]


class Driver(Protocol):
    """A running game. It may also have `place(x, y)` and `copy()`."""

    def level(self) -> Mapping[str, Any]:
        """What stands still: "solids", "map" or "bounds"."""

    def step(self, keys: frozenset[str], dt: float, /) -> Mapping[str, Any]:
        """Play one frame with these keys held, and return its "bodies"."""


def play(
    new: Callable[[], Driver], keys: Iterable[str], *, dt: float | None = None, max_dt: float | None = None
) -> Check:
    """Check a whole game by pressing its keys. `new()` makes a driver of a game at its start."""
    if not callable(new):
        raise TypeError(f"`play` takes a class or a function that makes a new game, not {new!r}")
    names = list(keys) if isinstance(keys, Iterable) and not isinstance(keys, str) else None
    if names is None or not all(isinstance(name, str) for name in names):
        raise TypeError(f'`keys` must be a list of names, such as ["left", "right"], not {keys!r}')
    if isinstance(keys, set | frozenset):
        # The order of a set differs between runs, and the search depends on it.
        names.sort()
    given = {"keys": list(map(str.__str__, names)), "dt": dt, "max_dt": max_dt}
    rules = {key: value for key, value in given.items() if value is not None}
    hello = {"protocol": 1, "name": short_name(new), "number": "f64", "form": "xywh"}
    games = Games(new, dt or USUAL_DT)
    return Check(
        Subject(
            new,
            hello,
            {"play": games.answer},
            _source.template("play", new, "", rules),
            rules={"play": rules},
            during_run=games.running,
            rerun=games.rerun,
        )
    )


class Games:
    """The running game, and the copies that the binary has asked to keep."""

    def __init__(self, new: Callable[[], Driver], dt: float) -> None:
        self._new, self._dt = new, dt
        self._driver: Any = None
        self._slots: dict[int, tuple[Any, RandomState]] = {}

    @contextmanager
    def running(self) -> Iterator[None]:
        """Leaves the random numbers of the test as they were."""
        state = _random_state()
        try:
            yield
        finally:
            _set_random_state(state)
            self._driver, self._slots = None, {}

    def answer(self, turn: Mapping[str, Any]) -> dict[str, Any]:
        answer: dict[str, Any] = {"frames": []}
        try:
            self._take(turn, answer)
        except Mistake as mistake:
            answer["mistake"] = str(mistake)
        except (Exception, SystemExit) as error:  # noqa: BLE001 (it becomes a finding, with its keys)
            answer["error"] = _described(error)
        return answer

    def rerun(self, case: Mapping[str, Any]) -> None:
        """Play a saved game, and let what it raises through."""
        holds = [[*hold, self._dt][:3] for hold in case["keys"]]
        self._take({"seed": 0, **case, "level": True, "holds": holds}, {"frames": []})

    def _take(self, turn: Mapping[str, Any], answer: dict[str, Any]) -> None:
        if "seed" in turn:
            self._start(turn, answer)
        elif "from" in turn:
            kept, state = self._slots[turn["from"]]
            self._driver = _copy(kept, state)
        self._hold(turn["holds"], answer["frames"], is_quiet=turn.get("quiet", False))
        if "keep" in turn:
            state = _random_state()
            self._slots[turn["keep"]] = _copy(self._driver, state), state

    def _start(self, turn: Mapping[str, Any], answer: dict[str, Any]) -> None:
        random.seed(turn["seed"])
        if numpy := _numpy_random():
            numpy.seed(turn["seed"] % 2**32)
        driver = self._driver = _call(f"{short_name(self._new)}()", self._new)
        for name, call in [("level", "level()"), ("step", "step(keys, dt)")]:
            if not _has(driver, name):
                raise Mistake(f"the driver has no method `{call}`: it is {shown(driver)}")
        answer["has"] = [name for name in ("place", "copy") if _has(driver, name)]
        if turn.get("level"):
            answer["level"] = _converted("level()", _frames.level, _call("level()", driver.level))
        if turn.get("place"):
            _call("place(x, y)", driver.place, *turn["place"])

    def _hold(self, holds: Iterable[Any], frames: list[Any], *, is_quiet: bool) -> None:
        step, frame = self._driver.step, None
        for keys, dt in _each_frame(holds):
            frame = _call("step(keys, dt)", step, keys, dt)
            if type(frame) is not dict and not isinstance(frame, Mapping):
                raise Mistake(f'step(): expected a dict with "bodies", found {shown(frame)}')
            if not is_quiet:
                frames.append(_converted("step()", _frames.frame, frame))
            if frame.get("over"):
                break
        if is_quiet and frame is not None:
            frames.append(_converted("step()", _frames.frame, frame))


def _each_frame(holds: Iterable[Any]) -> Iterator[tuple[frozenset[str], float]]:
    for names, count, dt in holds:
        yield from repeat((frozenset(names), dt), count)


def _has(driver: object, method: str) -> bool:
    return callable(getattr(driver, method, None))


def _call(spelling: str, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except TypeError as error:
        # With no frame of the function in the traceback, it was the call itself that failed.
        if error.__traceback__ and not error.__traceback__.tb_next:
            raise Mistake(f"cannot call `{spelling}`: {error}") from None
        raise


def _converted(call: str, convert: Callable[[Any], Any], value: Any) -> Any:
    try:
        return convert(value)
    except Mistake as mistake:
        raise Mistake(f"{call}: {mistake}") from None


def _copy(driver: Any, state: RandomState) -> Any:
    """A copy, with the random numbers at `state`: `copy` may draw some, if it builds a new game."""
    copy = _call("copy()", driver.copy)
    if copy is driver or not (_has(copy, "step") and _has(copy, "copy")):
        raise Mistake(f"copy(): expected a new driver, found {'the same' if copy is driver else shown(copy)}")
    _set_random_state(state)
    return copy


def _numpy_random() -> Any:
    return getattr(sys.modules.get("numpy"), "random", None)


def _random_state() -> RandomState:
    numpy = _numpy_random()
    return random.getstate(), numpy and numpy.get_state()


def _set_random_state(state: RandomState) -> None:
    random.setstate(state[0])
    if state[1]:
        _numpy_random().set_state(state[1])


def _described(error: BaseException) -> str:
    """The message, and then the last places in the user's code."""
    lines = f"{type(error).__name__}: {error}".removesuffix(": ").splitlines()[:MESSAGE_LINES]
    entries = traceback.extract_tb(error.__traceback__)
    own = [entry for entry in entries if Path(entry.filename).parent != Path(__file__).parent]
    for entry in own[-TRACEBACK_ENTRIES:]:
        place = f"{Path(entry.filename).name}:{entry.lineno}, in {entry.name}"
        lines.append(f"{place}: {entry.line}" if entry.line else place)
    return "\n".join(lines)
