"""The suites that the kinds of a check stand for."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

Kinds = str | Sequence[str]

SHAPES = ("rect", "circle", "segment", "capsule", "obb", "polygon", "compound", "chain")
KINDS = (*SHAPES, "tiles", "point")
SHAPE_COUNTS = {
    **dict.fromkeys(["point", "ray", "bounds"], 1),
    **dict.fromkeys(["overlap", "sweep", "push", "distance", "manifold", "bounce"], 2),
}
PLAIN = ("point", "overlap", "sweep", "push")
"""The queries whose suite for rectangles has no kinds in its name."""


def suites_of(query: str, given: Kinds) -> dict[str, list[str]]:
    """The name of each suite, with the kinds of its shapes."""
    if query not in SHAPE_COUNTS:
        return {query: []}
    count = SHAPE_COUNTS[query]
    is_list = isinstance(given, list | tuple) and given and all(isinstance(it, str) for it in given)
    entries = [given] if not is_list else _paired(given) if count == 2 else list(given)
    return {_name(query, kinds): kinds for kinds in (_split(entry, count) for entry in entries)}


def _paired(entries: Sequence[str]) -> list[str]:
    """Every pair of the lone kinds, in both orders, and what else is listed. Maps and points are not lone."""
    lone = [entry for entry in entries if entry in SHAPES]
    return [f"{a}-{b}" for a, b in product(lone, lone)] + [entry for entry in entries if entry not in lone]


def _split(entry: object, count: int) -> list[str]:
    kinds = entry.split("-") if isinstance(entry, str) else []
    if len(kinds) == count and all(kind in KINDS for kind in kinds):
        return kinds
    wanted = (
        'one kind, such as "circle"' if count == 1 else 'two kinds, such as "circle-rect" or "rect-tiles"'
    )
    raise ValueError(
        f'expected {wanted}, or a list such as ["circle", "rect"], not {entry!r}; '
        f"the kinds are {', '.join(KINDS)}"
    )


def _name(query: str, kinds: Sequence[str]) -> str:
    is_plain = query in PLAIN and set(kinds) == {"rect"}
    return query if is_plain else f"{query}.{'-'.join(kinds)}"
