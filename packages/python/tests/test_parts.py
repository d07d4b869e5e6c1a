"""Compounds, chains, concave polygons and points, as users' code gets them."""

import math
from collections import namedtuple
from itertools import pairwise

import hitproof
import pytest
import starter
from test_answers import codes

Circle = namedtuple("Circle", "x y r")
Vector = namedtuple("Vector", "x y")
Body = namedtuple("Body", "parts")
Path = namedtuple("Path", "vertices")


def to_edge(point, start, end):
    (x, y), (dx, dy) = (point[0] - start[0], point[1] - start[1]), (end[0] - start[0], end[1] - start[1])
    share = min(max((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1)
    return math.hypot(x - share * dx, y - share * dy)


def to_shape(point, shape):
    if shape.kind == "compound":
        return min(to_shape(point, part) for part in shape)
    if shape.kind == "chain":
        return min(to_edge(point, *edge) for edge in pairwise(shape))
    if shape.kind == "circle":
        return max(math.dist(point, shape[:2]) - shape[2], 0)
    x, y, w, h = shape
    return math.hypot(max(x - point[0], 0, point[0] - x - w), max(y - point[1], 0, point[1] - y - h))


def test_parts_tell_their_kinds():
    assert not codes(hitproof.distance(to_shape, ["point-compound", "point-chain", "point-rect"]))
    first_only = hitproof.distance(lambda point, parts: to_shape(point, parts[0]), "point-compound")
    assert "part-ignored" in codes(first_only)


def test_a_point_in_a_list_tells_its_kind():
    kinds = set()
    hitproof.distance(lambda a, b: kinds.add((a.kind, b.kind)), ["point-chain", "circle"]).cases(30).run()
    assert kinds == {("point", "chain"), ("circle", "circle")}


def test_the_users_types_make_a_compound_and_its_parts():
    def measure(point, body):
        circles = [max(math.dist(point, it[:2]) - it.r, 0) for it in body.parts if type(it) is Circle]
        return min(circles + [to_shape(point, it) for it in body.parts if type(it) is not Circle])

    assert not codes(hitproof.distance(measure, "point-compound", compound=Body, circle=Circle))


def test_the_users_types_make_a_chain_its_vertices_and_a_point():
    def measure(point, path):
        return min(to_edge((point.x, point.y), (a.x, a.y), b) for a, b in pairwise(path.vertices))

    assert not codes(hitproof.distance(measure, "point-chain", chain=Path, vector=Vector))
    assert not codes(hitproof.distance(measure, "point-chain", chain=["vertices"], vector=Vector))


def test_concave_polygons_come_only_when_asked_for():
    def as_convex(point, polygon):
        edges = list(pairwise([*polygon, polygon[0]]))
        sides = {(b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0]) for a, b in edges}
        return 0 if len(sides) == 1 else min(to_edge(point, *edge) for edge in edges)

    assert hitproof.distance(as_convex, "point-polygon").cases(500).run().passed
    assert not hitproof.distance(as_convex, "point-polygon", can=["concave"]).cases(500).run().passed


def test_a_world_gets_compounds():
    def check(parts_of):
        class World(starter.Pairs):
            def step(self, dt):
                bodies = {
                    body: parts_of(it) if isinstance(it, Body) else [it] for body, it in self.rects.items()
                }
                return {
                    (i, j)
                    for i in bodies
                    for j in bodies
                    if i < j
                    for a in bodies[i]
                    for b in bodies[j]
                    if starter.overlap(a, b)
                }

        check = hitproof.pairs(World, can=["compounds"], compound=Body).require("compounds")
        return check.contract({"domain": {"parts": ["rect"]}}).cases(200).run()

    assert (report := check(lambda body: body.parts)).passed, report.text
    assert check(lambda body: body.parts[:1]).findings


@pytest.mark.parametrize(
    ("door", "kinds"),
    [(hitproof.manifold, "compound-rect"), (hitproof.distance, "rect-point"), (hitproof.bounds, "point")],
)
def test_a_kind_that_the_question_does_not_take_is_named(door, kinds):
    with pytest.raises(hitproof.CouldNotRun, match=kinds):
        door(lambda *_: None, kinds).run()
