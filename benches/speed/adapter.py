"""The Python starter with 20 suites: its own examples, and separating axes for nine pairs of shapes."""

import math
import runpy
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Points = list[list[float]]


def rect_corners(rect: list[float]) -> Points:
    x, y, w, h = rect
    return [[x, y], [x + w, y], [x + w, y + h], [x, y + h]]


def obb_corners(obb: list[float]) -> Points:
    cx, cy, w, h, angle = obb
    cos, sin = math.cos(angle), math.sin(angle)
    return [[cx + x * cos - y * sin, cy + x * sin + y * cos] for x, y in ((-w, -h), (w, -h), (w, h), (-w, h))]


def gaps(a: Points, b: Points) -> Iterator[tuple[float, float, float]]:
    """For each edge of a: its outward normal, and how far b is beyond it along that."""
    for (x0, y0), (x1, y1) in zip(a, a[1:] + a[:1], strict=True):
        nx, ny = y1 - y0, x0 - x1
        yield nx, ny, min((x - x0) * nx + (y - y0) * ny for x, y in b)


def polygons(a: Points, b: Points) -> bool:
    return all(gap < 0 for pair in ((a, b), (b, a)) for _, _, gap in gaps(*pair))


def swept_polygons(a: Points, da: list[float], b: Points) -> dict[str, float] | None:
    dx, dy = da
    enter, leave = 0.0, 1.0
    for sign, pair in ((1, (a, b)), (-1, (b, a))):
        for nx, ny, gap in gaps(*pair):
            closing = sign * (dx * nx + dy * ny)
            if closing > 0:
                enter = max(enter, gap / closing)
            elif closing < 0:
                leave = min(leave, gap / closing)
            elif gap > 0:
                return None
    return {"t": enter} if enter <= leave else None


CORNERS: dict[str, Callable[[Any], Points]] = {"rect": rect_corners, "obb": obb_corners, "polygon": list}


def overlap_of(first: str, second: str) -> Callable[[Any, Any], bool]:
    return lambda a, b: polygons(CORNERS[first](a), CORNERS[second](b))


adapter = runpy.run_path(str(Path(__file__).parents[2] / "adapters" / "starter.py"))
suites = adapter["SUITES"]
suites.update({f"overlap.{a}-{b}": overlap_of(a, b) for a in CORNERS for b in CORNERS if {a, b} != {"rect"}})
suites["sweep.polygon-polygon"] = swept_polygons
adapter["main"]()
