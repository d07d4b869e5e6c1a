"""A hitproof adapter. Put your code in the marked part, save this as adapter.py, and run:

    hitproof check -- python3 adapter.py

To test more, write the function or class for a suite and add it to SUITES:

    "point"     point(rect, point) -> bool
    "overlap"   overlap(a, b) -> bool
    "sweep"     sweep(a, da, b) -> None, {"t": 0.25} or {"t": 0.25, "normal": [-1, 0]}
    "push"      push(a, b) -> None, or the shortest [dx, dy] that moves a out of b
    "walls"     walls(a, da, walls) -> the [dx, dy] that a really moves
    "ray.rect"  ray(start, by, rect) -> as sweep
    "tiles"     a class that takes (level, rect), whose move(by) returns {"at": [x, y]}
                and perhaps "on_ground" in it
    "pairs"     a world class whose step returns the overlapping ids: [[1, 2], ...]
    "contacts"  a world class whose step returns its events: [["enter", 1, 2], ["exit", 1, 3], ...]
    "hits"      a world class whose step returns the hits dealt: [[hazard, target], ...]

Other shapes go after a dot, as in "overlap.circle-rect". `hitproof init python --suite NAME` starts one.

A world starts empty and has add(id, rect, options), move(id, rect), remove(id) and step(dt).
In "hits", a hazard's options hold "rule" and perhaps "interval", and a target's perhaps "cooldown".
CAN asks for further inputs:

    "both-move"  sweep takes b's move too: sweep(a, da, b, db)
    "layers"     options may hold "layer" and "mask"; the world has filter(id, layer, mask)
    "enable"     the world has disable(id) and enable(id)
    "reuse-ids"  add may bring the id of a removed body
    "reactions"  options may hold "on_enter": "remove-self"
    "queries"    the world has query(rect), which returns the ids that overlap it
    "circles"    a body may be a circle, and its options then hold "kind"; likewise the other shapes
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from operator import itemgetter
from typing import Any

# YOUR PART BEGINS
# What hitproof checks. Replace each body with a call to your own code.

NAME = "my-game"
NUMBER = "f64"  # or "f32", "i32", "i64"
FORM = "xywh"  # or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
CAN: list[str] = []  # further inputs that your code takes, such as "both-move" or "layers"


def overlap(a: list[float], b: list[float]) -> bool:
    ax, ay, aw, ah = a
    bx, by, bw, bh = b
    return ax < bx + bw and bx < ax + aw and ay < by + bh and by < ay + ah


SUITES: dict[str, Any] = {
    "overlap": overlap,
}
# YOUR PART ENDS


def sweep_arguments(case: dict[str, Any]) -> tuple[Any, ...]:
    arguments = case["a"], case["da"], case["b"]
    return (*arguments, case.get("db", [0, 0])) if "both-move" in CAN else arguments


CASE_ARGUMENTS: dict[str, Callable[[dict[str, Any]], tuple[Any, ...]]] = {
    "point": lambda case: (case.get("rect") or case["shape"], case["point"]),
    "overlap": itemgetter("a", "b"),
    "sweep": sweep_arguments,
    "push": itemgetter("a", "b"),
    "ray": itemgetter("from", "by", "shape"),
    "walls": itemgetter("a", "da", "walls"),
}
KINDS = ("rect", "circle", "segment", "capsule", "obb", "polygon")


def apply(world: Any, operation: dict[str, Any]) -> None:  # noqa: ANN401
    name, body = operation.pop("op"), operation.pop("id")
    if name in ("add", "move"):
        kind = "rect" if "rect" in operation else next(kind for kind in KINDS if kind in operation)
        shape = operation.pop(kind)
        if name == "move":
            world.move(body, shape)
        else:
            world.add(body, shape, operation if kind == "rect" else {"kind": kind, **operation})
    elif name == "filter":
        world.filter(body, operation["layer"], operation["mask"])
    else:
        getattr(world, name)(body)


def play(new_world: Callable[[], Any], script: dict[str, Any]) -> list[Any]:
    world = new_world()
    answers: list[Any] = []
    for step in script["steps"]:
        for operation in step["ops"]:
            apply(world, operation)
        answer = to_plain(list(world.step(step["dt"])))
        found = [list(world.query(rect)) for rect in step.get("queries", ())]
        answers.append({"pairs": answer, "found": found} if "queries" in step else answer)
    return answers


def walk(new_mover: Callable[..., Any], case: dict[str, Any]) -> list[Any]:
    mover = new_mover({"tile": case["tile"], "rows": case["rows"]}, case["a"])
    return [
        {"at": [place["at"][0], place["at"][1]], "on_ground": place.get("on_ground", place.get("onGround"))}
        for place in map(mover.move, case["moves"])
    ]


def answer_all(suite: str, cases: list[dict[str, Any]]) -> list[Any]:
    yours = SUITES[suite]
    arguments_of = CASE_ARGUMENTS.get(suite.partition(".")[0])
    drive = walk if suite == "tiles" else play
    answers = []
    for case in cases:
        try:
            answers.append(to_plain(yours(*arguments_of(case))) if arguments_of else drive(yours, case))
        except Exception as error:  # noqa: BLE001 (hitproof reports it, with the case that caused it)
            answers.append({"error": repr(error)})
    return answers


def to_plain(value: object) -> object:
    """A copy, as code may reuse its answer, with lists for numpy values and vectors such as pygame's."""
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, (list, tuple)):
        return [to_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "x") and hasattr(value, "y"):
        return [value.x, value.y]
    return repr(value)


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        reply = {"seq": request["seq"]}
        if request["op"] == "hello":
            reply.update(protocol=1, name=NAME, number=NUMBER, form=FORM, suites=list(SUITES), can=CAN)
        else:
            reply["answers"] = answer_all(request["op"], request["cases"])
        print(json.dumps(reply, default=to_plain), flush=True)  # Without the flush, both sides wait.


if __name__ == "__main__":
    main()
