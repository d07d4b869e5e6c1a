"""A hitproof adapter. Put your code in the marked part, save this as adapter.py, and run:

    hitproof check -- python3 adapter.py

To test more, write the function or class for a suite and add it to SUITES:

    "point"     point(rect, point) -> bool
    "overlap"   overlap(a, b) -> bool
    "sweep"     sweep(a, da, b) -> None, {"t": 0.25} or {"t": 0.25, "normal": [-1, 0]}
    "push"      push(a, b) -> None, or the shortest [dx, dy] that moves a out of b
    "walls"     walls(a, da, walls) -> the [dx, dy] that a really moves
    "pairs"     a world class whose step returns the overlapping ids: [[1, 2], ...]
    "contacts"  a world class whose step returns its events: [["enter", 1, 2], ["exit", 1, 3], ...]
    "hits"      a world class whose step returns the hits dealt: [[hazard, target], ...]

A world starts empty and has add(id, rect, options), move(id, rect), remove(id) and step(dt).
In "hits", a hazard's options hold "rule" and perhaps "interval". CAN asks for further inputs:

    "both-move"  sweep takes b's move too: sweep(a, da, b, db)
    "layers"     options may hold "layer" and "mask"; the world has filter(id, layer, mask)
    "enable"     the world has disable(id) and enable(id)
    "reuse-ids"  add may bring the id of a removed body
    "reactions"  options may hold "on_enter": "remove-self"
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

# YOUR PART BEGINS
NAME = "my-game"
NUMBER = "f64"  # or "f32", "i32", "i64"
FORM = "xywh"  # or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
CAN: list[str] = []


def overlap(a: Sequence[float], b: Sequence[float]) -> bool:
    """Replace this body with a call to your own code."""
    ax, ay, aw, ah = a
    bx, by, bw, bh = b
    return ax < bx + bw and bx < ax + aw and ay < by + bh and by < ay + ah


SUITES: dict[str, Callable[..., Any]] = {"overlap": overlap}
# YOUR PART ENDS


def sweep_arguments(case: dict[str, Any]) -> tuple[Any, ...]:
    arguments = case["a"], case["da"], case["b"]
    return (*arguments, case.get("db", [0, 0])) if "both-move" in CAN else arguments


CASE_ARGUMENTS: dict[str, Callable[[dict[str, Any]], tuple[Any, ...]]] = {
    "point": itemgetter("rect", "point"),
    "overlap": itemgetter("a", "b"),
    "sweep": sweep_arguments,
    "push": itemgetter("a", "b"),
    "walls": itemgetter("a", "da", "walls"),
}
OPERATION_FIELDS = {"move": ("id", "rect"), "filter": ("id", "layer", "mask")}


def play(new_world: Callable[[], Any], script: dict[str, Any]) -> list[list[Any]]:
    world = new_world()
    answers = []
    for step in script["steps"]:
        for operation in step["ops"]:
            name = operation.pop("op")
            if name == "add":
                world.add(operation.pop("id"), operation.pop("rect"), operation)
            else:
                getattr(world, name)(*(operation[field] for field in OPERATION_FIELDS.get(name, ("id",))))
        answers.append(list(world.step(step["dt"])))  # A copy, in case the world reuses its list.
    return answers


def answer_all(suite: str, cases: list[dict[str, Any]]) -> list[Any]:
    yours = SUITES[suite]
    arguments_of = CASE_ARGUMENTS.get(suite)
    answers = []
    for case in cases:
        try:
            answers.append(yours(*arguments_of(case)) if arguments_of else play(yours, case))
        except Exception as error:  # noqa: BLE001 (hitproof reports it, with the case that caused it)
            answers.append({"error": repr(error)})
    return answers


def to_plain(value: object) -> object:
    """Let answers hold numpy values and vectors such as pygame's, which `json` does not know."""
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
