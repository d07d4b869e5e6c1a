"""shapely: predicates on boxes, and `STRtree`."""

from collections.abc import Sequence

import shapely

from protocol import Subject, scripted, serve
from scene import Scene


def box(rect: Sequence[float]) -> shapely.Polygon:
    x0, y0, x1, y1 = rect
    return shapely.box(x0, y0, x1, y1)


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
            "point": lambda case: box(case["rect"]).intersects(shapely.Point(case["point"])),
            "overlap": lambda case: box(case["a"]).intersects(box(case["b"])),
        },
    ),
    "shapely-strtree": Subject(
        "f64",
        "corners",
        {"pairs": scripted(lambda: Scene(box, overlapping_indices))},
        can=["reuse-ids"],
    ),
}

if __name__ == "__main__":
    serve(SUBJECTS)
