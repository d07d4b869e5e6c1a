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

Other shapes go after a dot, as in "overlap.circle-rect". `hitproof init python --suite NAME` starts one,
also for such as "distance.point-circle", "manifold.rect-rect", "bounce.circle-rect" and "bounds.obb".

A world starts empty and has add(id, rect, options), move(id, rect), remove(id) and step(dt).
In "hits", a hazard's options hold "rule" and perhaps "interval", and a target's perhaps "cooldown".
CAN asks for further inputs:

    "both-move"  sweep takes b's move too: sweep(a, da, b, db)
    "layers"     options may hold "layer" and "mask"; the world has filter(id, layer, mask)
    "enable"     the world has disable(id) and enable(id)
    "reuse-ids"  add may bring the id of a removed body
    "reactions"  options may hold "on_enter": "remove-self"
    "queries"    the world has query(rect), which returns the ids that overlap it
    "rays"       the world has ray(start, by), which returns None or the nearest body: {"id": 1, "t": 0.25}
    "circles"    a body may be a circle, and its options then hold "kind"; likewise the other shapes
"""

from __future__ import annotations

import json
import random  # noqa: F401  #: play
import sys
import traceback  # noqa: F401  #: play
from collections.abc import Callable
from operator import itemgetter
from typing import Any

# YOUR PART BEGINS
# What hitproof checks. Replace each body with a call to your own code.

NAME = "my-game"
NUMBER = "f64"  # or "f32", "i32", "i64"
FORM = "xywh"  # or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
CAN: list[str] = []  # further inputs that your code takes, such as "both-move" or "layers"


#: if point
def point(rect: list[float], at: list[float]) -> bool:
    x, y, w, h = rect
    return x <= at[0] < x + w and y <= at[1] < y + h


#: if overlap push pairs contacts hits
def overlap(a: list[float], b: list[float]) -> bool:
    ax, ay, aw, ah = a
    bx, by, bw, bh = b
    return ax < bx + bw and bx < ax + aw and ay < by + bh and by < ay + ah


#: if overlap.circle-circle
def overlap_circles(a: list[float], b: list[float]) -> bool:
    """A circle is [x, y, radius]."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 < (a[2] + b[2]) ** 2


#: if sweep ray.rect
def sweep(a: list[float], da: list[float], b: list[float]) -> dict[str, Any] | None:
    """The share of the move at which a first meets b, and if you like the "normal" there."""
    enter, leave = 0.0, 1.0
    for axis in (0, 1):
        low, high = b[axis] - (a[axis] + a[axis + 2]), b[axis] + b[axis + 2] - a[axis]
        if da[axis] != 0:
            first, last = sorted((low / da[axis], high / da[axis]))
            enter, leave = max(enter, first), min(leave, last)
        elif low >= 0 or high <= 0:
            return None
    return {"t": enter} if enter < leave else None


#: if ray.rect
def ray(start: list[float], by: list[float], rect: list[float]) -> dict[str, Any] | None:
    return sweep([*start, 0, 0], by, rect)


#: if push
def push(a: list[float], b: list[float]) -> list[float] | None:
    """The shortest move that takes a out of b."""
    left, right = b[0] - (a[0] + a[2]), b[0] + b[2] - a[0]
    up, down = b[1] - (a[1] + a[3]), b[1] + b[3] - a[1]
    dx, dy = min(left, right, key=abs), min(up, down, key=abs)
    return None if not overlap(a, b) else [dx, 0] if abs(dx) < abs(dy) else [0, dy]


#: if walls tiles
def slide(start: list[float], by: list[float], solids: list[list[float]]) -> list[float]:
    """Where a rectangle ends that moves along x and then along y, each time up to the first solid."""
    box = list(start)
    for axis, other in ((0, 1), (1, 0)):
        goal = box[axis] + by[axis]
        for solid in solids:
            if solid[other] - box[other + 2] < box[other] < solid[other] + solid[other + 2]:
                if box[axis] + box[axis + 2] / 2 < solid[axis] + solid[axis + 2] / 2:
                    goal = min(goal, max(box[axis], solid[axis] - box[axis + 2]))
                else:
                    goal = max(goal, min(box[axis], solid[axis] + solid[axis + 2]))
        box[axis] = goal
    return box


#: if walls
def walls(a: list[float], da: list[float], solids: list[list[float]]) -> list[float]:
    """The move that a really makes."""
    end = slide(a, da, solids)
    return [end[0] - a[0], end[1] - a[1]]


#: if tiles
class Mover:
    """A body in a tile map, in whose rows "#" is solid. y grows downwards."""

    def __init__(self, level: dict[str, Any], rect: list[float]) -> None:
        size = level["tile"]
        self.rect = rect
        self.solids = [
            [x * size, y * size, size, size]
            for y, row in enumerate(level["rows"])
            for x, tile in enumerate(row)
            if tile == "#"
        ]

    def move(self, by: list[float]) -> dict[str, Any]:
        goal = self.rect[1] + by[1]
        self.rect = slide(self.rect, by, self.solids)
        return {"at": self.rect[:2], "on_ground": self.rect[1] < goal}


#: if pairs contacts hits
class Pairs:
    """A world whose step returns the ids that overlap."""

    def __init__(self) -> None:
        self.rects: dict[int, list[float]] = {}

    def add(self, body: int, rect: list[float], options: dict[str, Any]) -> None:
        self.rects[body] = rect

    def move(self, body: int, rect: list[float]) -> None:
        self.rects[body] = rect

    def remove(self, body: int) -> None:
        del self.rects[body]

    def step(self, dt: float) -> list[Any]:
        bodies = self.rects.items()
        return [(i, j) for i, a in bodies for j, b in bodies if i < j and overlap(a, b)]


#: if contacts
class Contacts(Pairs):
    """A world whose step returns the contacts that begin and end."""

    def __init__(self) -> None:
        super().__init__()
        self.touching: set[tuple[int, int]] = set()

    def step(self, dt: float) -> list[Any]:
        before, self.touching = self.touching, set(super().step(dt))
        exits = [("exit", *pair) for pair in before - self.touching]
        return exits + [("enter", *pair) for pair in self.touching - before]


#: if hits
class Hits(Pairs):
    """A world whose step returns each hit as (hazard, target). A hazard is a body with a "rule"."""

    def __init__(self) -> None:
        super().__init__()
        self.options: dict[int, dict[str, Any]] = {}
        self.timers: dict[tuple[int, int], float] = {}
        self.struck: dict[int, set[int]] = {}
        self.safe_until: dict[int, float] = {}
        self.now = 0.0

    def add(self, body: int, rect: list[float], options: dict[str, Any]) -> None:
        super().add(body, rect, options)
        self.options[body], self.struck[body], self.safe_until[body] = options, set(), 0

    def step(self, dt: float) -> list[Any]:
        self.now += dt
        before, self.timers, hits = self.timers, {}, []
        for i, j in super().step(dt):
            hazard, target = pair = (i, j) if "rule" in self.options[i] else (j, i)
            if "rule" in self.options[hazard] and "rule" not in self.options[target]:
                self.timers[pair] = before[pair] + dt if pair in before else 0
                hits += [pair] * self.deal(hazard, target, pair not in before)
        return hits

    def deal(self, hazard: int, target: int, is_new: bool) -> int:
        """How many hits a contact deals in this step."""
        rule, struck = self.options[hazard]["rule"], self.struck[hazard]
        if rule == "periodic":
            due, rest = divmod(self.timers[hazard, target], self.options[hazard]["interval"])
            self.timers[hazard, target] = rest
            return int(due)
        is_open = self.now >= self.safe_until[target]
        deals = {"entry": is_new, "once": not struck, "pierce": target not in struck, "contact": is_open}
        if rule == "contact" and is_open:
            self.safe_until[target] = self.now + self.options[target]["cooldown"]
        struck.add(target)
        return int(deals[rule])


#: stubs
SUITES: dict[str, Any] = {
    "point": point,  #: point
    "overlap": overlap,  #: overlap
    "overlap.circle-circle": overlap_circles,  #: overlap.circle-circle
    "sweep": sweep,  #: sweep
    "ray.rect": ray,  #: ray.rect
    "push": push,  #: push
    "walls": walls,  #: walls
    "tiles": Mover,  #: tiles
    "pairs": Pairs,  #: pairs
    "contacts": Contacts,  #: contacts
    "hits": Hits,  #: hits
    #: with play: "play": (Driver, KEYS),
    #: entries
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
    "distance": itemgetter("a", "b"),
    "manifold": itemgetter("a", "b"),
    "bounce": itemgetter("a", "v", "b"),
    "bounds": lambda case: (case["shape"],),
}
KINDS = ("rect", "circle", "segment", "capsule", "obb", "polygon", "compound", "chain")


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
        answer, asked = to_plain(list(world.step(step["dt"]))), {}
        if "queries" in step:
            asked["found"] = [to_plain(list(world.query(rect))) for rect in step["queries"]]
        if "rays" in step:
            asked["first"] = [to_plain(world.ray(each["from"], each["by"])) for each in step["rays"]]
        answers.append({"pairs": answer, **asked} if asked else answer)
    return answers


def walk(new_mover: Callable[..., Any], case: dict[str, Any]) -> list[Any]:
    mover = new_mover({"tile": case["tile"], "rows": case["rows"]}, case["a"])
    return [
        {"at": [place["at"][0], place["at"][1]], "on_ground": place.get("on_ground", place.get("onGround"))}
        for place in map(mover.move, case["moves"])
    ]


#: turns
def answer_all(suite: str, cases: list[dict[str, Any]]) -> list[Any]:
    yours = SUITES[suite]
    #: with play: if suite == "play":
    #: with play:     return [TURNS.answer(yours[0], turn) for turn in cases]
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
            #: with play: reply["contract"] = {"play": {"keys": list(SUITES["play"][1])}}
        else:
            reply["answers"] = answer_all(request["op"], request["cases"])
        print(json.dumps(reply, default=to_plain), flush=True)  # Without the flush, both sides wait.


if __name__ == "__main__":
    main()
