"""The front doors: one for each query."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from . import _answers, _source
from ._answers import yes_or_no
from ._binary import Answerer
from ._check import Check, Subject
from ._inputs import Convert, Options, as_is, converters, number_held_by
from ._names import short_name

if TYPE_CHECKING:
    from typing_extensions import Unpack

SHAPES = ("rect", "circle", "segment", "capsule", "obb", "polygon")


def point(test: Callable[[Any, Any], object], shape: str = "rect", **options: Unpack[Options]) -> Check:
    """Check `test(shape, point)`, which says whether the point is in the shape."""
    to, (of,) = _types(options, shape, 1)
    vector = to["vector"]

    def answer(case: Any) -> Any:
        given = case["rect"] if "rect" in case else case["shape"]
        return yes_or_no(test(of(given), vector(case["point"])))

    return _check("point", test, shape, options, answer)


def overlap(
    test: Callable[[Any, Any], object], shapes: str = "rect-rect", **options: Unpack[Options]
) -> Check:
    """Check `test(a, b)`, which says whether two shapes overlap."""
    _, (a, b) = _types(options, shapes, 2)
    if a is b is as_is:
        # Converting takes about as long as a typical test.
        return _check("overlap", test, shapes, options, lambda case: yes_or_no(test(case["a"], case["b"])))
    return _check("overlap", test, shapes, options, lambda case: yes_or_no(test(a(case["a"]), b(case["b"]))))


def sweep(
    cast: Callable[[Any, Any, Any], object], shapes: str = "rect-rect", **options: Unpack[Options]
) -> Check:
    """Check `cast(a, da, b)`, which moves a by da against b. It returns None, t, or (t, normal)."""
    to, (a, b) = _types(options, shapes, 2)
    if "both-move" in options.get("can", ()):
        raise TypeError("for a sweep in which both move, use `sweep_both`")

    def answer(case: Any) -> Any:
        return _answers.impact(cast(a(case["a"]), to["vector"](case["da"]), b(case["b"])))

    return _check("sweep", cast, shapes, options, answer)


def sweep_both(
    cast: Callable[[Any, Any, Any, Any], object], shapes: str = "rect-rect", **options: Unpack[Options]
) -> Check:
    """Check `cast(a, da, b, db)`, a sweep in which both move."""
    to, (a, b) = _types(options, shapes, 2)

    def answer(case: Any) -> Any:
        da, db = to["vector"](case["da"]), to["vector"](case.get("db", [0, 0]))
        return _answers.impact(cast(a(case["a"]), da, b(case["b"]), db))

    return _check("sweep_both", cast, shapes, options, answer)


def push(
    resolve: Callable[[Any, Any], object], shapes: str = "rect-rect", **options: Unpack[Options]
) -> Check:
    """Check `resolve(a, b)`, which returns None, or the shortest move that takes a out of b."""
    _, (a, b) = _types(options, shapes, 2)
    return _check(
        "push", resolve, shapes, options, lambda case: _answers.vector(resolve(a(case["a"]), b(case["b"])))
    )


def ray(cast: Callable[[Any, Any, Any], object], shape: str = "rect", **options: Unpack[Options]) -> Check:
    """Check `cast(start, by, shape)`. It returns None, t from 0 to 1, or (t, normal)."""
    to, (of,) = _types(options, shape, 1)

    def answer(case: Any) -> Any:
        return _answers.impact(cast(to["vector"](case["from"]), to["vector"](case["by"]), of(case["shape"])))

    return _check("ray", cast, shape, options, answer)


def walls(travel: Callable[[Any, Any, list[Any]], object], **options: Unpack[Options]) -> Check:
    """Check `travel(a, da, walls)`, which returns the move that a really makes."""
    to = converters(options)

    def answer(case: Any) -> Any:
        solids = [to["rect"](wall) for wall in case["walls"]]
        return _answers.vector(travel(to["rect"](case["a"]), to["vector"](case["da"]), solids))

    return _check("walls", travel, None, options, answer)


def tiles(new: Callable[[Any, Any], Any], **options: Unpack[Options]) -> Check:
    """Check a body in a tile map. `new(level, rect).move(by)` returns its place, or (place, on_ground)."""
    to = converters(options)

    def answer(case: Any) -> Any:
        mover = new(to["tiles"]({"tile": case["tile"], "rows": case["rows"]}), to["rect"](case["a"]))
        return [_answers.place(mover.move(to["vector"](by))) for by in case["moves"]]

    return _check("tiles", new, None, options, answer)


def pairs(new: Callable[[], Any], **options: Unpack[Options]) -> Check:
    """Check a broad phase. `new()` makes an empty world, whose `step` returns the ids that overlap."""
    return _check("pairs", new, None, options, _player(new, converters(options)))


def contacts(new: Callable[[], Any], **options: Unpack[Options]) -> Check:
    """Check contact events. `new()` makes an empty world, whose `step` returns such as ("enter", 1, 2)."""
    return _check("contacts", new, None, options, _player(new, converters(options)))


def hits(new: Callable[[], Any], **options: Unpack[Options]) -> Check:
    """Check damage. `new()` makes an empty world, whose `step` returns each hit as (hazard, target)."""
    return _check("hits", new, None, options, _player(new, converters(options)))


def _player(new: Callable[[], Any], to: Mapping[str, Convert]) -> Answerer:
    def apply(world: Any, operation: dict[str, Any]) -> None:
        name, body = operation.pop("op"), operation.pop("id")
        if name in ("add", "move"):
            kind = "rect" if "rect" in operation else next(kind for kind in SHAPES if kind in operation)
            shape = to[kind](operation.pop(kind))
            if name == "add":
                world.add(body, shape, {"kind": kind, **operation})
            else:
                world.move(body, shape)
        elif name == "filter":
            world.filter(body, operation["layer"], operation["mask"])
        else:
            getattr(world, name)(body)

    def play(script: Any) -> list[Any]:
        world, answers = new(), []
        for step in script["steps"]:
            for operation in step["ops"]:
                apply(world, operation)
            answer = _answers.rows(world.step(step["dt"]))
            if "queries" in step:
                found = [list(world.query(to["rect"](rect))) for rect in step["queries"]]
                answer = {"pairs": answer, "found": found}
            answers.append(answer)
        return answers

    return play


def _types(options: Options, shapes: str, count: int) -> tuple[dict[str, Convert], list[Convert]]:
    """All converters, and those of the shapes."""
    to, known = converters(options), (*SHAPES, "tiles")
    kinds = shapes.split("-") if isinstance(shapes, str) else []
    if len(kinds) != count or any(kind not in known for kind in kinds):
        wanted = 'one kind, such as "circle"' if count == 1 else 'two kinds, such as "circle-rect"'
        raise ValueError(f"expected {wanted}, not {shapes!r}; the kinds are {', '.join(known)}")
    return to, [to[kind] for kind in kinds]


def _check(door: str, code: object, shapes: str | None, options: Options, answer: Answerer) -> Check:
    if not callable(code):
        raise TypeError(f"`{door}` takes a function or a class, not {code!r}")
    if isinstance(options.get("can"), str):
        raise TypeError('`can` must be a list, such as ["layers"]')
    query, can = door, list(options.get("can", ()))
    if door == "sweep_both":
        query, can = "sweep", [*can, "both-move"]
    if shapes in ("rect", "rect-rect") and door != "ray":
        shapes = None
    hello = {
        "protocol": 1,
        "name": short_name(code),
        "number": options.get("number") or number_held_by(converters(options)),
        "form": options.get("form", "xywh"),
        "suites": [f"{query}.{shapes}" if shapes else query],
        "can": can,
    }
    return Check(Subject(code, hello, answer, _source.template(door, code, shapes, options)))
