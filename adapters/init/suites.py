"""What hitproof checks. Replace each body with a call to your own code."""

from __future__ import annotations

from typing import Any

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
SUITES = {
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
    #: entries
}
