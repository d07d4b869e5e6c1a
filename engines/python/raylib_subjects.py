"""raylib: its `CheckCollision` functions, through the Python binding."""

from collections.abc import Sequence

import raylib

from protocol import Case, Subject, serve


def round_shape(circle: Sequence[float]) -> tuple[list[float], float]:
    return list(circle[:2]), circle[2]


def ends(segment: Sequence[float]) -> tuple[list[float], list[float]]:
    return list(segment[:2]), list(segment[2:])


def lines(case: Case) -> bool:
    return raylib.CheckCollisionLines(*ends(case["a"]), *ends(case["b"]), raylib.ffi.NULL)


SUBJECTS = {
    "raylib-rect": Subject(
        "f32",
        "xywh",
        {
            "point": lambda case: raylib.CheckCollisionPointRec(case["point"], case["rect"]),
            "overlap": lambda case: raylib.CheckCollisionRecs(case["a"], case["b"]),
        },
    ),
    "raylib-shapes": Subject(
        "f32",
        "xywh",
        {
            "point.circle": lambda case: raylib.CheckCollisionPointCircle(
                case["point"], *round_shape(case["shape"])
            ),
            "point.polygon": lambda case: raylib.CheckCollisionPointPoly(
                case["point"], case["shape"], len(case["shape"])
            ),
            "overlap.circle-circle": lambda case: raylib.CheckCollisionCircles(
                *round_shape(case["a"]), *round_shape(case["b"])
            ),
            "overlap.circle-rect": lambda case: raylib.CheckCollisionCircleRec(
                *round_shape(case["a"]), case["b"]
            ),
            "overlap.circle-segment": lambda case: raylib.CheckCollisionCircleLine(
                *round_shape(case["a"]), *ends(case["b"])
            ),
            "overlap.segment-segment": lines,
        },
        can=["concave"],
    ),
    "raylib-triangle": Subject(
        "f32",
        "xywh",
        {"point.polygon": lambda case: raylib.CheckCollisionPointTriangle(case["point"], *case["shape"])},
    ),
}

if __name__ == "__main__":
    serve(SUBJECTS)
