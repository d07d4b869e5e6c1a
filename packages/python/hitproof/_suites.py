"""The front doors: one for each query."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from . import _answers, _source
from ._answers import yes_or_no
from ._binary import Answerer
from ._check import Check, Subject
from ._inputs import Convert, Options, as_is, converters, number_held_by, telling_kinds
from ._kinds import SHAPES, Kinds, suites_of
from ._names import short_name

if TYPE_CHECKING:
    from typing_extensions import Unpack

Converters = Mapping[str, Convert]


def point(test: Callable[[Any, Any], object], shape: Kinds = "rect", **options: Unpack[Options]) -> Check:
    """Check `test(shape, point)`, which says whether the point is in the shape."""

    def answerer(to: Converters, of: Convert) -> Answerer:
        vector = to["vector"]
        return lambda case: yes_or_no(test(of(case.get("rect") or case["shape"]), vector(case["point"])))

    return _check("point", test, shape, options, answerer)


def overlap(
    test: Callable[[Any, Any], object], shapes: Kinds = "rect-rect", **options: Unpack[Options]
) -> Check:
    """Check `test(a, b)`, which says whether two shapes overlap."""

    def answerer(_: Converters, a: Convert, b: Convert) -> Answerer:
        if a is b is as_is:
            # Converting takes about as long as a typical test.
            return lambda case: yes_or_no(test(case["a"], case["b"]))
        return lambda case: yes_or_no(test(a(case["a"]), b(case["b"])))

    return _check("overlap", test, shapes, options, answerer)


def sweep(
    cast: Callable[[Any, Any, Any], object], shapes: Kinds = "rect-rect", **options: Unpack[Options]
) -> Check:
    """Check `cast(a, da, b)`, which moves a by da against b. It returns None, a bool, t, or (t, normal)."""
    if "both-move" in options.get("can", ()):
        raise TypeError("for a sweep in which both move, use `sweep_both`")

    def answerer(to: Converters, a: Convert, b: Convert) -> Answerer:
        return lambda case: _answers.impact(cast(a(case["a"]), to["vector"](case["da"]), b(case["b"])))

    return _check("sweep", cast, shapes, options, answerer)


def sweep_both(
    cast: Callable[[Any, Any, Any, Any], object], shapes: Kinds = "rect-rect", **options: Unpack[Options]
) -> Check:
    """Check `cast(a, da, b, db)`, a sweep in which both move."""

    def answerer(to: Converters, a: Convert, b: Convert) -> Answerer:
        vector = to["vector"]
        return lambda case: _answers.impact(
            cast(a(case["a"]), vector(case["da"]), b(case["b"]), vector(case.get("db", [0, 0])))
        )

    return _check("sweep_both", cast, shapes, options, answerer)


def push(
    resolve: Callable[[Any, Any], object], shapes: Kinds = "rect-rect", **options: Unpack[Options]
) -> Check:
    """Check `resolve(a, b)`, which returns None, or the shortest move that takes a out of b."""

    def answerer(_: Converters, a: Convert, b: Convert) -> Answerer:
        return lambda case: _answers.vector(resolve(a(case["a"]), b(case["b"])))

    return _check("push", resolve, shapes, options, answerer)


def ray(cast: Callable[[Any, Any, Any], object], shape: Kinds = "rect", **options: Unpack[Options]) -> Check:
    """Check `cast(start, by, shape)`. It returns None, a bool, t from 0 to 1, or (t, normal)."""

    def answerer(to: Converters, of: Convert) -> Answerer:
        vector = to["vector"]
        return lambda case: _answers.impact(cast(vector(case["from"]), vector(case["by"]), of(case["shape"])))

    return _check("ray", cast, shape, options, answerer)


def distance(
    measure: Callable[[Any, Any], object], shapes: Kinds = "rect-rect", **options: Unpack[Options]
) -> Check:
    """Check `measure(a, b)`, which returns the distance, or (distance, on_a, on_b)."""

    def answerer(_: Converters, a: Convert, b: Convert) -> Answerer:
        return lambda case: _answers.separation(measure(a(case["a"]), b(case["b"])))

    return _check("distance", measure, shapes, options, answerer)


def manifold(
    collide: Callable[[Any, Any], object], shapes: Kinds = "rect-rect", **options: Unpack[Options]
) -> Check:
    """Check `collide(a, b)`, which returns None, or (normal, depth, points)."""

    def answerer(_: Converters, a: Convert, b: Convert) -> Answerer:
        return lambda case: _answers.contact(collide(a(case["a"]), b(case["b"])))

    return _check("manifold", collide, shapes, options, answerer)


def bounce(
    reflect: Callable[[Any, Any, Any], object], shapes: Kinds = "rect-rect", **options: Unpack[Options]
) -> Check:
    """Check `reflect(a, v, b)`, which returns the velocity of a after it has met b, or missed it."""

    def answerer(to: Converters, a: Convert, b: Convert) -> Answerer:
        return lambda case: _answers.vector(reflect(a(case["a"]), to["vector"](case["v"]), b(case["b"])))

    return _check("bounce", reflect, shapes, options, answerer)


def bounds(enclose: Callable[[Any], object], shape: Kinds = "rect", **options: Unpack[Options]) -> Check:
    """Check `enclose(shape)`, which returns the rectangle around the shape, in the check's form."""
    own = options.get("rect")
    names: list[Sequence[str]] = [own] if isinstance(own, tuple | list) else []
    if options.get("form", "xywh") == "xywh":
        names += [("x", "y", "w", "h"), ("x", "y", "width", "height")]

    def answerer(_: Converters, of: Convert) -> Answerer:
        return lambda case: _answers.rectangle(enclose(of(case["shape"])), names)

    return _check("bounds", enclose, shape, options, answerer)


def walls(travel: Callable[[Any, Any, list[Any]], object], **options: Unpack[Options]) -> Check:
    """Check `travel(a, da, walls)`, which returns the move that a really makes."""
    to = converters(options)

    def answer(case: Any) -> Any:
        solids = [to["rect"](wall) for wall in case["walls"]]
        return _answers.vector(travel(to["rect"](case["a"]), to["vector"](case["da"]), solids))

    return _check("walls", travel, "", options, lambda _: answer)


def tiles(new: Callable[[Any, Any], Any], **options: Unpack[Options]) -> Check:
    """Check a body in a tile map. `new(level, rect).move(by)` returns its place, or (place, on_ground)."""
    to = converters(options)

    def answer(case: Any) -> Any:
        mover = new(to["tiles"]({"tile": case["tile"], "rows": case["rows"]}), to["rect"](case["a"]))
        return [_answers.place(mover.move(to["vector"](by))) for by in case["moves"]]

    return _check("tiles", new, "", options, lambda _: answer)


def pairs(new: Callable[[], Any], **options: Unpack[Options]) -> Check:
    """Check a broad phase. `new()` makes an empty world, whose `step` returns the ids that overlap."""
    return _check("pairs", new, "", options, partial(_player, new))


def contacts(new: Callable[[], Any], **options: Unpack[Options]) -> Check:
    """Check contact events. `new()` makes an empty world, whose `step` returns such as ("enter", 1, 2)."""
    return _check("contacts", new, "", options, partial(_player, new))


def hits(new: Callable[[], Any], **options: Unpack[Options]) -> Check:
    """Check damage. `new()` makes an empty world, whose `step` returns each hit as (hazard, target)."""
    return _check("hits", new, "", options, partial(_player, new))


def _player(new: Callable[[], Any], to: Converters) -> Answerer:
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

    def cast(world: Any, ray: Any) -> Any:
        return _answers.first_body(world.ray(to["vector"](ray["from"]), to["vector"](ray["by"])))

    def play(script: Any) -> list[Any]:
        world, answers = new(), []
        for step in script["steps"]:
            for operation in step["ops"]:
                apply(world, operation)
            answer, asked = _answers.rows(world.step(step["dt"])), {}
            if "queries" in step:
                asked["found"] = [list(world.query(to["rect"](rect))) for rect in step["queries"]]
            if "rays" in step:
                asked["first"] = [cast(world, each) for each in step["rays"]]
            answers.append({"pairs": answer, **asked} if asked else answer)
        return answers

    return play


def _check(
    door: str, code: object, shapes: Kinds, options: Options, answerer: Callable[..., Answerer]
) -> Check:
    """`answerer` is called for each suite, with all converters and then those of the suite's shapes."""
    if not callable(code):
        raise TypeError(f"`{door}` takes a function or a class, not {code!r}")
    if isinstance(options.get("can"), str):
        raise TypeError('`can` must be a list, such as ["layers"]')
    query, can = door, list(options.get("can", ()))
    if door == "sweep_both":
        query, can = "sweep", [*can, "both-move"]
    suites, to = suites_of(query, shapes), converters(options)
    to_shape = to if isinstance(shapes, str) else telling_kinds(to, options)
    answerers = {suite: answerer(to, *(to_shape[kind] for kind in kinds)) for suite, kinds in suites.items()}
    hello = {
        "protocol": 1,
        "name": short_name(code),
        "number": options.get("number") or number_held_by(to),
        "form": options.get("form", "xywh"),
        "can": can,
    }
    return Check(Subject(code, hello, answerers, _source.template(door, code, shapes, options)))
