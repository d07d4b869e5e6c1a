"""pygame-ce: `Rect` and `FRect`."""

from collections.abc import Callable, Sequence

from pygame import FRect, Rect

from protocol import Subject, serve
from scene import Scene


def overlapping_indices(rects: list[Rect | FRect]) -> list[tuple[int, int]]:
    return [(i, j) for i, rect in enumerate(rects) for j in rect.collidelistall(rects[:i])]


def subject(number: str, make_rect: Callable[[Sequence[float]], Rect | FRect]) -> Subject:
    return Subject(
        number,
        "xywh",
        {
            "point": lambda rect, point: make_rect(rect).collidepoint(point),
            "overlap": lambda a, b: make_rect(a).colliderect(make_rect(b)),
            "pairs": lambda: Scene(make_rect, overlapping_indices),
        },
        can=["reuse-ids"],
    )


if __name__ == "__main__":
    serve({"pygame-rect": subject("i32", Rect), "pygame-frect": subject("f32", FRect)})
