"""Distances, manifolds, bounces, bounds and rays through a world, in every spelling, sound and broken."""

import math
from fractions import Fraction
from types import SimpleNamespace as Object

import hitproof
import pytest
import starter
from test_answers import RECORDS, VECTORS, Numpy, codes, each, respelt

DISTANCES = {
    "number": float,
    "fraction": Fraction,
    "numpy": Numpy,
    "no points": lambda gap: (gap, None, None),
    **{name: lambda gap, make=make: make(distance=gap) for name, make in RECORDS.items()},
}
NEAREST = {
    "onA": lambda gap, a, b: Object(distance=gap, onA=a, onB=b),
    "on_a alone": lambda gap, a, _: Object(distance=gap, on_a=a),
    "on_b alone": lambda gap, _, b: Object(distance=gap, on_b=b),
    **{f"({name})": lambda gap, a, b, make=make: (gap, make(a), make(b)) for name, make in VECTORS.items()},
    **{
        name: lambda gap, a, b, make=make: make(distance=gap, on_a=a, on_b=b)
        for name, make in RECORDS.items()
    },
}
MANIFOLDS = {
    "generator": lambda normal, depth, points: [normal, depth, iter(points)],
    **{
        f"({name})": lambda normal, depth, points, make=make: (make(normal), depth, [*map(make, points)])
        for name, make in VECTORS.items()
    },
    **{
        name: lambda normal, depth, points, make=make: make(normal=normal, depth=depth, points=points)
        for name, make in RECORDS.items()
    },
}
RECTS = {
    **{name: make for name, make in VECTORS.items() if not name.endswith("x y")},
    "width": lambda it: Object(x=it[0], y=it[1], width=it[2], height=it[3]),
    **{
        name: lambda it, make=make: make(w=it[2], h=it[3], x=it[0], y=it[1]) for name, make in RECORDS.items()
    },
}
FIRSTS = {
    "tuple": lambda body, t: (body, t),
    **{name: lambda body, t, make=make: make(t=t, id=body) for name, make in RECORDS.items()},
}


def facing(a, b):
    """The gap between two circles, the direction from a to b, and the point of each that faces the other."""
    length = math.dist(a[:2], b[:2])
    x, y = ((b[0] - a[0]) / length, (b[1] - a[1]) / length) if length else (1, 0)
    return (
        length - a[2] - b[2],
        [x, y],
        [a[0] + x * a[2], a[1] + y * a[2]],
        [b[0] - x * b[2], b[1] - y * b[2]],
    )


def reflect(a, v, b, *, when_parting=False):
    gap, (x, y), _, _ = facing(a, b)
    speed = v[0] * x + v[1] * y
    return [v[0] - 2 * speed * x, v[1] - 2 * speed * y] if gap < 0 and (speed > 0 or when_parting) else v


def around(circle):
    x, y, r = circle
    return [x - r, y - r, 2 * r, 2 * r]


@each(DISTANCES)
def test_a_distance(spell):
    assert not codes(hitproof.distance(lambda a, b: spell(facing(a, b)[0]), "circle-circle"))
    too_long = hitproof.distance(lambda a, b: spell(facing(a, b)[0] + a[2]), "circle-circle")
    assert "radius-not-subtracted" in codes(too_long)


def test_an_overlap_may_have_no_distance():
    check = hitproof.distance(lambda a, b: gap if (gap := facing(a, b)[0]) >= 0 else None, "circle-circle")
    report = check.cases(30).run()
    assert report.passed and report.conventions["overlapping"] == "null", report.text


@each(NEAREST)
def test_nearest_points_are_judged(spell):
    def measure(a, b):
        gap, _, on_a, on_b = facing(a, b)
        return spell(gap, on_a, on_b)

    assert not codes(hitproof.distance(measure, "circle-circle"))
    astray = hitproof.distance(
        lambda a, b: spell(facing(a, b)[0], [a[0], a[1] + 9 * a[2]], [b[0], b[1] + 9 * b[2]]), "circle-circle"
    )
    assert "nearest-point-off-shape" in codes(astray)


@each(MANIFOLDS)
def test_contact_points_are_judged(spell):
    def check(shift):
        def collide(a, b):
            gap, normal, (x, y), _ = facing(a, b)
            return spell(normal, -gap, [[x + shift * (a[2] + b[2]), y]]) if gap < 0 else None

        return hitproof.manifold(collide, "circle-circle")

    assert not codes(check(0))
    assert "contact-point-outside" in codes(check(9))


@each(VECTORS)
def test_a_bounce(spell):
    assert not codes(hitproof.bounce(respelt(reflect, spell), "circle-circle"))
    sticky = hitproof.bounce(lambda a, v, b: spell(reflect(a, v, b, when_parting=True)), "circle-circle")
    assert codes(sticky) == {"bounce-while-parting"}


def test_a_velocity_is_the_users_vector():
    check = hitproof.bounce(lambda a, v, b: reflect(a, [v.x, v.y], b), "circle-circle", vector=["x", "y"])
    assert not codes(check)


@each(RECTS)
def test_bounds(spell):
    assert not codes(hitproof.bounds(respelt(around, spell), "circle"))
    half = hitproof.bounds(lambda it: spell([*around(it)[:2], it[2], it[2]]), "circle")
    assert "bounds-too-small" in codes(half)


def test_bounds_have_the_fields_and_the_form_of_the_users_rect():
    names = ["left", "top", "right", "bottom"]
    assert not codes(hitproof.bounds(lambda rect: rect, rect=names, form="corners"))
    as_xywh = hitproof.bounds(lambda _: Object(x=0, y=0, w=1, h=1), form="corners")
    assert codes(as_xywh) == {"bad-answer"}


@pytest.mark.parametrize("answer", ["far", True, {"dist": 1}, (1, 2), math.nan])
@pytest.mark.parametrize("door", [hitproof.distance, hitproof.manifold, hitproof.bounds])
def test_what_makes_no_sense_is_a_bad_answer(door, answer):
    assert codes(door(lambda *_: answer)) == {"bad-answer"}


def test_a_manifold_needs_its_points():
    assert codes(hitproof.manifold(lambda a, b: {"normal": [1, 0], "depth": 1})) == {"bad-answer"}


@pytest.mark.parametrize(("door", "cast"), [(hitproof.sweep, starter.sweep), (hitproof.ray, starter.ray)])
def test_a_hit_may_be_yes_or_no(door, cast):
    report = door(lambda *inputs: cast(*inputs) is not None).cases(30).run()
    assert report.passed and "time" in report.untested, report.text
    assert "tunnelling" in codes(door(lambda *_: False))


@each(FIRSTS)
def test_the_first_body_on_a_ray(spell):
    def check(choose):
        class World(starter.Pairs):
            def ray(self, start, by):
                hits = {
                    body: starter.ray([start.x, start.y], [by.x, by.y], rect)
                    for body, rect in self.rects.items()
                }
                times = {body: hit["t"] for body, hit in hits.items() if hit}
                return spell(body := choose(times, key=times.get), times[body]) if times else None

        return hitproof.pairs(World, can=["rays"], vector=["x", "y"]).require("rays").cases(100).run()

    assert (report := check(min)).passed, report.text
    assert [finding.code for finding in check(max).findings] == ["ray-not-nearest"]
