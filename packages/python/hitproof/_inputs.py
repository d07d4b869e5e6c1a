"""Turns the protocol's lists of numbers into users' own types."""

from __future__ import annotations

import struct
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ._kinds import KINDS

if TYPE_CHECKING:
    Maker = Callable[..., Any] | Sequence[str]

Convert = Callable[[Any], Any]
Number = Literal["f64", "f32", "i32", "i64"]

FIELD_COUNTS = {"rect": 4, "circle": 3, "segment": 4, "capsule": 5, "obb": 5, "vector": 2}
"""The types that are made from numbers. The others are made from one list, and a map from `tile, rows`."""
TYPES = {**FIELD_COUNTS, "polygon": 1, "chain": 1, "compound": 1, "tiles": 2}


class Options(TypedDict, total=False):
    """How your code takes its input. A type is a class or a function, or the names of an object's fields."""

    number: Number
    form: Literal["xywh", "corners", "center"]
    can: Sequence[str]
    rect: Maker
    circle: Maker
    segment: Maker
    capsule: Maker
    obb: Maker
    polygon: Maker
    chain: Maker
    compound: Maker
    tiles: Maker
    vector: Maker


class Shape(list[Any]):
    """A part of a compound, or a shape in a check of a list of kinds, unless your own type makes it."""

    kind: str


class Level(dict[str, Any]):
    kind: str


def as_is(value: Any) -> Any:
    return value


def converters(options: Mapping[str, Any]) -> dict[str, Convert]:
    """One for every kind of shape, and one for vectors."""
    known = Options.__optional_keys__
    if unknown := sorted(options.keys() - known):
        raise TypeError(f"unknown option `{unknown[0]}`; the options are {', '.join(sorted(known))}")
    makers = {kind: _maker(kind, options[kind]) for kind in TYPES if kind in options}
    convert: dict[str, Convert] = dict.fromkeys(TYPES, as_is)
    convert.update({kind: _from_fields(make) for kind, make in makers.items()})
    for kind in ("polygon", "chain"):
        if kind in makers or "vector" in makers:
            convert[kind] = partial(_from_items, makers.get(kind, as_is), convert["vector"])
    convert["point"] = convert["vector"]
    part = partial(_part, telling_kinds(convert, options))
    convert["compound"] = partial(_from_items, makers.get("compound", as_is), part)
    if "tiles" in makers:
        convert["tiles"] = lambda level: makers["tiles"](level["tile"], level["rows"])
    return convert


def telling_kinds(convert: Mapping[str, Convert], options: Mapping[str, Any]) -> dict[str, Convert]:
    """Converters whose shapes have a `kind`, as four numbers may be a rect or a segment.

    What users' own types make is left as it is.
    """
    makers = {**options, "point": options.get("vector")}
    return {
        kind: convert[kind] if callable(makers.get(kind)) else partial(_with_kind, kind, convert[kind])
        for kind in KINDS
    }


def _with_kind(kind: str, convert: Convert, value: Any) -> Any:
    made = convert(value)
    shape = Shape(made) if isinstance(made, list) else Level(made) if isinstance(made, dict) else made
    shape.kind = kind
    return shape


def _part(convert: Mapping[str, Convert], part: Mapping[str, Any]) -> Any:
    [(kind, shape)] = part.items()
    return convert[kind](shape)


def _from_items(make: Convert, convert: Convert, items: list[Any]) -> Any:
    return make([convert(item) for item in items])


def _from_fields(make: Callable[..., Any]) -> Convert:
    return lambda fields: make(*fields)


def _maker(kind: str, given: Any) -> Callable[..., Any]:
    if callable(given):
        return given  # type: ignore[no-any-return]
    if not isinstance(given, tuple | list) or len(given) != TYPES[kind]:
        raise TypeError(f"`{kind}` must be a class, a function, or a list of {TYPES[kind]} field names")
    return lambda *fields: SimpleNamespace(**dict(zip(given, fields, strict=True)))


def number_held_by(convert: Mapping[str, Convert]) -> Number:
    """The narrowest type in which the user's own types keep a number. `pygame.Rect` drops fractions."""
    sent = 1.1
    kept = {_first_field(convert[kind], [sent, sent, 3.3, 3.3, 1.1][:n]) for kind, n in FIELD_COUNTS.items()}
    if int(sent) in kept:
        return "i32"
    return "f32" if struct.unpack("f", struct.pack("f", sent))[0] in kept else "f64"


def _first_field(convert: Convert, fields: list[float]) -> float | None:
    try:
        made = convert(fields)
        return float(made.x if hasattr(made, "x") else made[0])
    except Exception:  # noqa: BLE001 (a type that cannot be read back keeps the default)
        return None
