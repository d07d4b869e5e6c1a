"""shapely: predicates on boxes, segments and polygons, and `STRtree`."""

from collections.abc import Sequence
from typing import Any

import shapely

from protocol import Numbers, Subject, each_pair, serve
from scene import Scene


def box(rect: Numbers) -> shapely.Polygon:
    x0, y0, x1, y1 = rect
    return shapely.box(x0, y0, x1, y1)


def geometry(kind: str, shape: Sequence[Any]) -> shapely.LineString | shapely.Polygon:
    return shapely.LineString([shape[:2], shape[2:]]) if kind == "segment" else shapely.Polygon(shape)


def intersects(kind_a: str, kind_b: str, a: Sequence[Any], b: Sequence[Any]) -> bool:
    return geometry(kind_a, a).intersects(geometry(kind_b, b))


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
    "shapely-strtree": Subject(
        "f64",
        "corners",
        {"pairs": lambda: Scene(box, overlapping_indices)},
        can=["reuse-ids"],
    ),
}

if __name__ == "__main__":
    serve(SUBJECTS)
