"""raylib: its `CheckCollision` functions, through the Python binding."""

import raylib

from protocol import Numbers, Subject, serve


def round_shape(circle: Numbers) -> tuple[list[float], float]:
    return list(circle[:2]), circle[2]


def ends(segment: Numbers) -> tuple[list[float], list[float]]:
    return list(segment[:2]), list(segment[2:])


def lines(a: Numbers, b: Numbers) -> bool:
    return raylib.CheckCollisionLines(*ends(a), *ends(b), raylib.ffi.NULL)


SUBJECTS = {
    "raylib-rect": Subject(
        "f32",
        "xywh",
        {
            "point": lambda shape, point: raylib.CheckCollisionPointRec(point, shape),
            "overlap": raylib.CheckCollisionRecs,
        },
    ),
    "raylib-shapes": Subject(
        "f32",
        "xywh",
        {
            "point.circle": lambda shape, point: raylib.CheckCollisionPointCircle(point, *round_shape(shape)),
            "point.polygon": lambda shape, point: raylib.CheckCollisionPointPoly(point, shape, len(shape)),
            "overlap.circle-circle": lambda a, b: raylib.CheckCollisionCircles(
                *round_shape(a), *round_shape(b)
            ),
            "overlap.circle-rect": lambda a, b: raylib.CheckCollisionCircleRec(*round_shape(a), b),
            "overlap.circle-segment": lambda a, b: raylib.CheckCollisionCircleLine(*round_shape(a), *ends(b)),
            "overlap.segment-segment": lines,
        },
        can=["concave"],
    ),
    "raylib-triangle": Subject(
        "f32",
        "xywh",
        {"point.polygon": lambda shape, point: raylib.CheckCollisionPointTriangle(point, *shape)},
    ),
}

if __name__ == "__main__":
    serve(SUBJECTS)
