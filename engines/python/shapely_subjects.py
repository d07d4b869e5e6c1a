"""shapely: predicates and distances of boxes, lines and polygons, and `STRtree`."""

from collections.abc import Sequence
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from protocol import Numbers, Subject, chosen_pairs, each_kind, each_pair, serve
from scene import Scene


def box(rect: Numbers) -> shapely.Polygon:
    x0, y0, x1, y1 = rect
    return shapely.box(x0, y0, x1, y1)


def geometry(kind: str, shape: Sequence[Any]) -> BaseGeometry:
    if kind == "point":
        return shapely.Point(shape)
    if kind == "chain":
        return shapely.LineString(shape)
    if kind == "compound":
        return shapely.GeometryCollection([geometry(*each) for part in shape for each in part.items()])
    return shapely.LineString([shape[:2], shape[2:]]) if kind == "segment" else shapely.Polygon(shape)


def intersects(kind_a: str, kind_b: str, a: Sequence[Any], b: Sequence[Any]) -> bool:
    return geometry(kind_a, a).intersects(geometry(kind_b, b))


def distance(kind_a: str, kind_b: str, first: Sequence[Any], second: Sequence[Any]) -> dict[str, object]:
    a, b = geometry(kind_a, first), geometry(kind_b, second)
    on_a, on_b = shapely.shortest_line(a, b).coords
    return {"distance": a.distance(b), "on_a": on_a, "on_b": on_b}


def contains(shape: Sequence[Numbers], point: tuple[float, float]) -> bool:
    return bool(shapely.contains_xy(shapely.Polygon(shape), *point))


def overlapping_indices(boxes: list[shapely.Polygon]) -> list[tuple[int, int]]:
    if not boxes:
        return []  # numpy takes an empty list for floats, which `query` refuses.
    queried, found = shapely.STRtree(boxes).query(boxes, predicate="intersects").tolist()
    # Querying a tree with its own members finds each pair from both ends.
    return [(i, j) for i, j in zip(queried, found, strict=True) if i < j]


SUBJECTS = {
    "shapely-intersects": Subject(
        "f64",
        "corners",
        {
            "point": lambda shape, point: box(shape).intersects(shapely.Point(point)),
            "overlap": lambda a, b: box(a).intersects(box(b)),
        },
    ),
    "shapely-shapes": Subject(
        "f64",
        "corners",
        {"point.polygon": contains, **each_pair("overlap", ["segment", "polygon"], intersects)},
        can=["concave"],
    ),
    "shapely-measures": Subject(
        "f64",
        "corners",
        {
            **chosen_pairs(
                "distance",
                ["point-polygon", "segment-segment", "polygon-polygon", "chain-compound"],
                distance,
            ),
            **chosen_pairs("overlap", ["chain-polygon", "compound-compound"], intersects),
            **each_kind("bounds", ["chain", "compound"], lambda kind, shape: geometry(kind, shape).bounds),
        },
        can=["concave"],
    ),
    "shapely-strtree": Subject(
        "f64",
        "corners",
        {"pairs": lambda: Scene(box, overlapping_indices)},
        can=["reuse-ids"],
    ),
}

if __name__ == "__main__":
    serve(SUBJECTS)
