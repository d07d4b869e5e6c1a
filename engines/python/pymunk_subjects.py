"""pymunk: `BB`, shapes, and sensors in a `Space`."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from pymunk import BB, Arbiter, Body, Circle, ContactPointSet, Poly, Segment, Shape, ShapeFilter, Space

from protocol import Numbers, Subject, chosen_pairs, each_kind, each_pair, serve

Vector = tuple[float, float]


def bb_sweep(mover: Numbers, da: Vector, solid: Numbers) -> dict[str, float] | None:
    """Cast the move as a segment against the Minkowski difference, since `BB` only casts segments."""
    a, b = BB(*mover), BB(*solid)
    difference = BB(b.left - a.right, b.bottom - a.top, b.right - a.left, b.top - a.bottom)
    t = difference.segment_query((0, 0), da)
    return None if t == math.inf else {"t": t}


def box(rect: Numbers) -> tuple[Body, Poly]:
    """Make a box and its body. Keep both: a shape holds its body only weakly."""
    x, y, half_width, half_height = rect
    body = Body(body_type=Body.KINEMATIC)
    body.position = x, y
    shape = Poly.create_box(body, (2 * half_width, 2 * half_height))
    shape.cache_bb()  # Outside a space, nothing else brings the vertices into world coordinates.
    return body, shape


def shape_point(rect: Numbers, point: Vector) -> bool:
    _body, shape = box(rect)
    return shape.point_query(point).distance < 0


def shape_push(rect_a: Numbers, rect_b: Numbers) -> tuple[float, float] | None:
    (_body_a, a), (_body_b, b) = box(rect_a), box(rect_b)
    contact = a.shapes_collide(b)
    if not contact.points:
        return None
    # The normal points from a to b, and a depth is a negative distance.
    return contact.normal * min(point.distance for point in contact.points)


def placed(kind: str, numbers: Sequence[Any]) -> tuple[Body, Shape]:
    """Make a shape in world coordinates, and its body."""
    body = Body(body_type=Body.KINEMATIC)
    shape: Shape
    if kind == "polygon":
        shape = Poly(body, numbers)
    elif kind == "circle":
        shape = Circle(body, numbers[2], (numbers[0], numbers[1]))
    else:
        radius = numbers[4] if kind == "capsule" else 0
        shape = Segment(body, (numbers[0], numbers[1]), (numbers[2], numbers[3]), radius)
    shape.cache_bb()
    return body, shape


def contains(kind: str, numbers: Sequence[Any], point: Vector) -> bool:
    _body, shape = placed(kind, numbers)
    return shape.point_query(point).distance < 0


def ray(kind: str, start: Vector, by: Vector, numbers: Sequence[Any]) -> dict[str, object] | None:
    _body, shape = placed(kind, numbers)
    (x, y), (dx, dy) = start, by
    hit = shape.segment_query((x, y), (x + dx, y + dy))
    if hit is None:
        return None
    return {"t": hit.alpha, "normal": hit.normal} if hit.alpha > 0 else {"t": 0}


def contact_of(
    kind_a: str, kind_b: str, first: Sequence[Any], second: Sequence[Any]
) -> ContactPointSet | None:
    """Ask a space, since `shapes_collide` raises for shapes that are apart."""
    (_body, a), b = placed(kind_a, first), placed(kind_b, second)
    space = Space()
    space.add(*b)
    return next((found.contact_point_set for found in space.shape_query(a)), None)


def queried_push(kind_a: str, kind_b: str, a: Sequence[Any], b: Sequence[Any]) -> Vector | None:
    contact = contact_of(kind_a, kind_b, a, b)
    return None if contact is None else contact.normal * min(point.distance for point in contact.points)


def manifold(kind_a: str, kind_b: str, a: Sequence[Any], b: Sequence[Any]) -> dict[str, object] | None:
    contact = contact_of(kind_a, kind_b, a, b)
    if contact is None:
        return None
    depth = -min(point.distance for point in contact.points)
    return {"normal": contact.normal, "depth": depth, "points": [point.point_a for point in contact.points]}


def point_distance(_point: str, kind: str, point: Vector, numbers: Sequence[Any]) -> dict[str, object]:
    _body, shape = placed(kind, numbers)
    found = shape.point_query(point)
    return {"distance": found.distance, "on_b": found.point}


def bounds(kind: str, numbers: Sequence[Any]) -> BB:
    _body, shape = placed(kind, numbers)
    return shape.bb


def bounce(kind_a: str, kind_b: str, first: Sequence[Any], velocity: Vector, second: Sequence[Any]) -> Vector:
    """Take one step of an elastic body that cannot turn. It moves first, so the step is very short."""
    (mover, a), (wall, b) = placed(kind_a, first), placed(kind_b, second)
    mover.body_type, wall.body_type = Body.DYNAMIC, Body.STATIC
    mover.mass, mover.moment, mover.velocity = 1, math.inf, velocity
    a.elasticity = b.elasticity = 1
    space = Space()
    space.add(mover, a, wall, b)
    space.step(2**-60)
    return mover.velocity


class Sensors:
    """Sensor boxes in a space. pymunk has no switch for a body: one disables it by taking it out."""

    def __init__(self) -> None:
        self.space = Space()
        self.boxes: dict[int, tuple[Body, Poly]] = {}
        self.ids: dict[Shape, int] = {}

    def add(self, key: int, rect: Numbers, options: Mapping[str, Any]) -> None:
        _body, shape = self.boxes[key] = box(rect)
        shape.sensor = True
        self.ids[shape] = key
        if "layer" in options:
            self.filter(key, options["layer"], options["mask"])
        self.enable(key)

    def move(self, key: int, rect: Numbers) -> None:
        body, _shape = self.boxes[key]
        body.position = rect[0], rect[1]
        if body.space is not None:
            self.space.reindex_shapes_for_body(body)

    def remove(self, key: int) -> None:
        self.disable(key)
        del self.boxes[key]

    def filter(self, key: int, layer: int, mask: int) -> None:
        _body, shape = self.boxes[key]
        shape.filter = ShapeFilter(categories=layer, mask=mask)

    def disable(self, key: int) -> None:
        body, shape = self.boxes[key]
        if body.space is not None:
            self.space.remove(shape, body)

    def enable(self, key: int) -> None:
        body, shape = self.boxes[key]
        if body.space is None:
            self.space.add(body, shape)


class QueriedSensors(Sensors):
    """Finds pairs with `shape_query`, and casts rays with `segment_query_first`."""

    def step(self, dt: float) -> list[tuple[int, int]]:
        self.space.step(dt)
        return [
            (self.ids[shape], self.ids[found.shape])
            for shape in self.space.shapes
            for found in self.space.shape_query(shape)
            if self.ids[shape] < self.ids[found.shape]  # Each pair is found from both ends.
        ]

    def ray(self, start: Vector, by: Vector) -> dict[str, float] | None:
        (x, y), (dx, dy) = start, by
        hit = self.space.segment_query_first((x, y), (x + dx, y + dy), 0, ShapeFilter())
        return None if hit is None else {"id": self.ids[hit.shape], "t": hit.alpha}


class ListeningSensors(Sensors):
    """Reports the `begin` and `separate` callbacks."""

    def __init__(self) -> None:
        super().__init__()
        self.events: list[tuple[str, int, int]] = []
        self.removing_self: set[Shape] = set()
        self.space.on_collision(begin=self.begin, separate=self.separate)

    def add(self, key: int, rect: Numbers, options: Mapping[str, Any]) -> None:
        super().add(key, rect, options)
        if options.get("on_enter") == "remove-self":
            self.removing_self.add(self.boxes[key][1])

    def begin(self, arbiter: Arbiter, _space: Space, _data: object) -> None:
        a, b = arbiter.shapes
        self.events.append(("enter", self.ids[a], self.ids[b]))
        for shape in (a, b):
            if shape in self.removing_self:
                self.removing_self.remove(shape)
                self.disable(self.ids[shape])

    def separate(self, arbiter: Arbiter, _space: Space, _data: object) -> None:
        a, b = arbiter.shapes
        self.events.append(("exit", self.ids[a], self.ids[b]))

    def step(self, dt: float) -> list[tuple[str, int, int]]:
        self.space.step(dt)
        events, self.events = self.events, []
        return events


SUBJECTS = {
    "pymunk-bb": Subject(
        "f64",
        "corners",
        {
            "point": lambda shape, point: BB(*shape).contains_vect(point),
            "overlap": lambda a, b: BB(*a).intersects(BB(*b)),
            "sweep": bb_sweep,
        },
    ),
    "pymunk-shapes": Subject(
        "f64",
        "center",
        {"point": shape_point, "overlap": lambda a, b: shape_push(a, b) is not None, "push": shape_push},
    ),
    "pymunk-queries": Subject(
        "f64",
        "center",
        {
            **each_kind("point", ["circle", "capsule", "polygon"], contains),
            **each_kind("ray", ["circle", "capsule", "segment", "polygon"], ray),
            **each_pair("push", ["circle", "capsule", "polygon"], queried_push),
        },
    ),
    "pymunk-measures": Subject(
        "f64",
        "corners",
        {
            **chosen_pairs("distance", ["point-circle", "point-capsule", "point-polygon"], point_distance),
            **chosen_pairs("manifold", ["circle-polygon", "capsule-capsule", "polygon-polygon"], manifold),
            **each_kind("bounds", ["circle", "capsule", "polygon"], bounds),
        },
    ),
    "pymunk-bounce": Subject(
        "f64",
        "center",
        chosen_pairs("bounce", ["circle-circle", "circle-polygon", "polygon-polygon"], bounce),
    ),
    "pymunk-shape-query": Subject(
        "f64", "center", {"pairs": QueriedSensors}, can=["layers", "enable", "reuse-ids", "rays"]
    ),
    "pymunk-space": Subject(
        "f64",
        "center",
        {"contacts": ListeningSensors},
        can=["layers", "enable", "reuse-ids", "reactions"],
    ),
}

if __name__ == "__main__":
    serve(SUBJECTS)
