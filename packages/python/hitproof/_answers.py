"""Turns what users' code returns into the protocol's answers.

Each is copied at once, as code may return the same object every time. What makes no sense is passed on as
it is, for the binary to report.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any


def plain(value: Any) -> Any:
    """For values that `json` does not know, such as numpy's."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, Mapping):
        return dict(value)
    return repr(value)


def vector(value: Any) -> Any:
    if hasattr(value, "x") and hasattr(value, "y"):
        return [value.x, value.y]
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else value


def impact(value: Any) -> Any:
    """A time alone, `(t, normal)`, or something with `t` and perhaps `normal`."""
    if value is None or isinstance(value, bool):
        return value
    if _has(value, "t"):
        return {"t": _get(value, "t"), "normal": vector(_get(value, "normal"))}
    if isinstance(value, tuple | list) and len(value) == 2:
        return {"t": value[0], "normal": vector(value[1])}
    return {"t": value} if isinstance(value, Real) else value


def place(value: Any) -> Any:
    """A position alone, `(position, on_ground)`, or something with `at` and perhaps `on_ground`."""
    if _has(value, "at"):
        at, on_ground = _get(value, "at"), _get(value, "on_ground")
    elif isinstance(value, tuple | list) and len(value) == 2 and not isinstance(value[0], Real):
        at, on_ground = value
    else:
        at, on_ground = value, None
    return {"at": vector(at)} if on_ground is None else {"at": vector(at), "on_ground": on_ground}


def rows(value: Any) -> Any:
    """Pairs, events or hits, in a list, a set or a generator."""
    return [list(row) if isinstance(row, Iterable) else row for row in value] if value is not None else None


def _has(value: Any, name: str) -> bool:
    return name in value if isinstance(value, Mapping) else hasattr(value, name)


def _get(value: Any, name: str) -> Any:
    return value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)
