"""The bookkeeping for libraries that test shapes but keep no world."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Shape = TypeVar("Shape")


class Scene(Generic[Shape]):
    """Keeps the live shapes, and asks the library at each step which of them overlap."""

    def __init__(
        self,
        make_shape: Callable[[Sequence[float]], Shape],
        overlapping_indices: Callable[[list[Shape]], list[tuple[int, int]]],
    ) -> None:
        self._make_shape = make_shape
        self._overlapping_indices = overlapping_indices
        self._shapes: dict[int, Shape] = {}

    def add(self, body: int, rect: Sequence[float], _options: object) -> None:
        self.move(body, rect)

    def move(self, body: int, rect: Sequence[float]) -> None:
        self._shapes[body] = self._make_shape(rect)

    def remove(self, body: int) -> None:
        del self._shapes[body]

    def step(self, _dt: float) -> list[tuple[int, int]]:
        ids = list(self._shapes)
        return [(ids[i], ids[j]) for i, j in self._overlapping_indices(list(self._shapes.values()))]
