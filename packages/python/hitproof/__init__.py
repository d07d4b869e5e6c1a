"""Checks 2D collision code against an exact oracle.

    def test_overlap():
        hitproof.overlap(my_overlap).check()

Your function runs in this process. The cases and the verdict come from the `hitproof` binary in this package.
"""

from ._check import Check
from ._inputs import Shape
from ._play import Driver, play
from ._report import CheckFailed, CouldNotRun, Finding, Report
from ._suites import (
    bounce,
    bounds,
    contacts,
    distance,
    hits,
    manifold,
    overlap,
    pairs,
    point,
    push,
    ray,
    sweep,
    sweep_both,
    tiles,
    walls,
)

__all__ = [
    "Check",
    "CheckFailed",
    "CouldNotRun",
    "Driver",
    "Finding",
    "Report",
    "Shape",
    "bounce",
    "bounds",
    "contacts",
    "distance",
    "hits",
    "manifold",
    "overlap",
    "pairs",
    "play",
    "point",
    "push",
    "ray",
    "sweep",
    "sweep_both",
    "tiles",
    "walls",
]
