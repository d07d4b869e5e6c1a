"""Turns what users' code returns into the protocol's answers.

Each is copied at once, as code may return the same object every time. What makes no sense is passed on as
it is, for the binary to report.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from numbers import Real
from typing import Any

MISSING: Any = object()


def plain(value: Any) -> Any:
    """For values that `json` does not know, such as numpy's."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, Mapping):
        return dict(value)
    return repr(value)


def yes_or_no(value: Any) -> Any:
    """Only 0 and 1 stand for a bool. Any other truthy or falsy value is as likely a slip as an answer."""
    if value is True or value is False:
        return value
    value = value.tolist() if hasattr(value, "tolist") else value
    return bool(value) if isinstance(value, int | float) and value in (0, 1) else value


def vector(value: Any) -> Any:
    if (x := _field(value, "x")) is not MISSING and (y := _field(value, "y")) is not MISSING:
        return [x, y]
    return list(value) if _is_list(value) else value


def impact(value: Any) -> Any:
    """A bool, a time alone, `(t, normal)`, or something with `t` and perhaps `normal`."""
    if value is None or isinstance(value, bool):
        return value
    if _is_data(t := _field(value, "t")):
        return {"t": t, "normal": vector(_optional(value, "normal"))}
    if isinstance(value, tuple | list) and len(value) == 2:
        return {"t": value[0], "normal": vector(value[1])}
    return {"t": value} if isinstance(value, Real) else value


def separation(value: Any) -> Any:
    """A distance alone, `(distance, on_a, on_b)`, or something with `distance` and perhaps those points."""
    if _is_data(distance := _field(value, "distance")):
        on_a, on_b = _either(value, "on_a", "onA"), _either(value, "on_b", "onB")
    elif isinstance(value, tuple | list) and len(value) == 3:
        distance, on_a, on_b = value
    else:
        return value
    points = {"on_a": on_a, "on_b": on_b}
    return {"distance": distance, **{key: vector(it) for key, it in points.items() if it is not None}}


def contact(value: Any) -> Any:
    """`(normal, depth, points)`, or something with those."""
    if _is_data(depth := _field(value, "depth")):
        normal, points = _optional(value, "normal"), _optional(value, "points")
    elif isinstance(value, tuple | list) and len(value) == 3:
        normal, depth, points = value
    else:
        return value
    points = [vector(point) for point in points] if _is_list(points) else points
    return {"normal": vector(normal), "depth": depth, "points": points}


def rectangle(value: Any, names: Sequence[Sequence[str]]) -> Any:
    """Four numbers, or something that has the four fields of one of `names`."""
    for spelling in names:
        fields = [_field(value, name) for name in spelling]
        if all(map(_is_data, fields)):
            return fields
    return list(value) if _is_list(value) else value


def first_body(value: Any) -> Any:
    """`(id, t)`, or something with those."""
    if _is_data(t := _field(value, "t")):
        return {"id": _optional(value, "id"), "t": t}
    return {"id": value[0], "t": value[1]} if isinstance(value, tuple | list) and len(value) == 2 else value


def place(value: Any) -> Any:
    """A position, `(position, on_ground)`, or something with `at`. Any object may bear `on_ground`."""
    if _is_data(at := _field(value, "at")):
        on_ground = _flag_of(value)
    elif isinstance(value, tuple | list) and len(value) == 2 and not isinstance(value[0], Real):
        at, on_ground = value
    else:
        at, on_ground = value, _flag_of(value)
    return {"at": vector(at)} if on_ground is None else {"at": vector(at), "on_ground": yes_or_no(on_ground)}


def rows(value: Any) -> Any:
    """Pairs, events or hits, in a list, a set or a generator."""
    return [list(row) if isinstance(row, Iterable) else row for row in value] if value is not None else None


def _flag_of(value: Any) -> Any:
    return _either(value, "on_ground", "onGround")


def _either(value: Any, name: str, other: str) -> Any:
    field = _optional(value, name)
    return _optional(value, other) if field is None else field


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def _is_data(field: Any) -> bool:
    """A sequence may have a method called `at` or `t`."""
    return field is not MISSING and not callable(field)


def _optional(value: Any, name: str) -> Any:
    field = _field(value, name)
    return None if field is MISSING else field


def _field(value: Any, name: str) -> Any:
    if type(value) is list or type(value) is tuple:
        return MISSING
    if isinstance(value, Mapping):
        return value.get(name, MISSING)
    try:
        return getattr(value, name)
    except AttributeError:
        # A property that fails is a crash, and must not pass for a field that is left out.
        if isinstance(getattr(type(value), name, None), property | cached_property):
            raise
        return MISSING
