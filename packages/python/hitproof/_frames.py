"""Turns the level and the frames of a played game into the protocol's.

Each is copied at once, as a game hands out the same `Rect` in every frame. A key that is not known here is
passed on, for the binary to name if it is misspelt.
"""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from numbers import Integral
from operator import attrgetter, itemgetter
from typing import Any

from ._inputs import FIELD_COUNTS

Readers = Mapping[str, Callable[[Any], Any]]
Getters = Mapping[str, Sequence[Callable[[Any], Sequence[Any]]]]

FIELD_NAMES: Mapping[str, Sequence[Sequence[str]]] = {
    "rect": [("x", "y", "w", "h"), ("x", "y", "width", "height")],
    "circle": [("x", "y", "r"), ("x", "y", "radius")],
    "vector": [("x", "y")],
}
BY_ATTRIBUTE: Getters = {kind: [attrgetter(*it) for it in FIELD_NAMES.get(kind, ())] for kind in FIELD_COUNTS}
BY_KEY: Getters = {kind: [itemgetter(*it) for it in FIELD_NAMES.get(kind, ())] for kind in FIELD_COUNTS}


class Mistake(Exception):
    """The driver is wrong, rather than the game."""


def shown(value: object) -> str:
    short = reprlib.Repr()
    short.maxother = 80
    return short.repr(value)


def frame(value: Any) -> dict[str, Any]:
    return _record(FRAME, 'a dict with "bodies"', value)


def level(value: Any) -> dict[str, Any]:
    return _record(LEVEL, 'a dict with "solids", "map" or "bounds"', value)


def _record(readers: Readers, wanted: str, value: Any) -> dict[str, Any]:
    if type(value) is not dict and not isinstance(value, Mapping):
        raise Mistake(f"expected {wanted}, found {shown(value)}")
    record = {}
    for key, own in value.items():
        if own is not None:
            try:
                record[key] = readers.get(key, _scalar)(own)
            except Mistake as mistake:
                owner = f" of {shown(value['id'])}" if "id" in value else ""
                raise Mistake(f'"{key}"{owner}: {mistake}') from None
    return record


def _each(read: Callable[[Any], Any], items: Any) -> list[Any]:
    if type(items) is not list and not _is_list(items):
        raise Mistake(f"expected a list, found {shown(items)}")
    return list(map(read, items))


def _is_list(value: Any) -> bool:
    # pygame's types may be iterable by `__getitem__` alone.
    is_iterable = isinstance(value, Iterable) or (hasattr(value, "__getitem__") and hasattr(value, "__len__"))
    return is_iterable and not isinstance(value, str | bytes | Mapping)


def _scalar(value: Any) -> Any:
    if type(value) is str or type(value) is int or type(value) is bool:
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Integral):
        return int(value)
    try:
        # JSON has no NaN or infinity. As text they reach the binary, and are its finding.
        return float(value) if math.isfinite(value) else str(float(value))
    except (TypeError, ValueError):
        return f"<{type(value).__name__}>"


def _fields(kind: str, value: Any) -> Sequence[Any] | None:
    if type(value) is tuple or type(value) is list:
        return tuple(value)
    for get in (BY_KEY if isinstance(value, dict) else BY_ATTRIBUTE)[kind]:
        try:
            return get(value)
        except (AttributeError, KeyError):
            continue
    if isinstance(value, Mapping) and not isinstance(value, dict):
        return _fields(kind, dict(value))
    return tuple(value) if _is_list(value) else None


def _numbers(kind: str, value: Any) -> Sequence[Any]:
    fields, count = _fields(kind, value) or (), FIELD_COUNTS[kind]
    if len(fields) < count and kind != "vector":
        # Points may stand for their numbers, as in `(centre, radius)`.
        fields = [number for field in fields for number in _fields("vector", field) or [field]]
    if len(fields) == count:
        try:
            # One call finds both what is no number and what is not finite.
            return fields if math.isfinite(math.hypot(*fields)) else list(map(_scalar, fields))
        except TypeError:
            pass
    names = "".join(f", or {', '.join(it)}" for it in FIELD_NAMES.get(kind, ()))
    raise Mistake(f"expected {count} numbers{names}; found {shown(value)}")


def _side(value: Any) -> Any:
    """`True` names no side, which the binary explains."""
    return bool(value) if isinstance(value, int) else _numbers("vector", value)


def _solid(value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        # A sprite's own x and y need not be those of its rectangle.
        return {"rect": _numbers("rect", getattr(value, "rect", value))}
    if "x" in value and value.keys().isdisjoint(SHAPES):
        value = {"rect": value, "one_way": value.get("one_way")}
    return _record(BODY, "a shape", value)


def _bounds(value: Any) -> Sequence[Any]:
    return _numbers("rect", value.get("rect", value) if isinstance(value, Mapping) else value)


def _row(value: Any) -> Any:
    """A row of a map may be a list of its letters."""
    return "".join(map(str, value)) if _is_list(value) else _scalar(value)


SHAPES: Readers = {
    **{kind: partial(_numbers, kind) for kind in FIELD_COUNTS if kind != "vector"},
    "polygon": partial(_each, partial(_numbers, "vector")),
}
BODY: Readers = {
    **SHAPES,
    **dict.fromkeys(["player", "collides", "solid", "pickup", "teleport", "enabled"], bool),
    "one_way": _side,
}
FRAME: Readers = {
    "bodies": partial(_each, partial(_record, BODY, 'a dict with "id" and a shape, such as "rect"')),
    "events": partial(_each, partial(_each, _scalar)),
    "over": bool,
    "teleport": bool,
}
LEVEL: Readers = {
    "solids": partial(_each, _solid),
    "map": partial(_record, {"rows": partial(_each, _row)}, 'a dict with "tile" and "rows"'),
    "bounds": _bounds,
}
