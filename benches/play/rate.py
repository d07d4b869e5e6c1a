"""The Python half of `benches/play-rate`."""

from __future__ import annotations

import statistics
import sys
import time
from typing import Any

import hitproof

FRAME_SECONDS = 100e-6
ROUNDS = 3
WALLS = [(0, 160, 640, 16), (0, 0, 16, 160), (624, 0, 16, 160)]
WALLS += [(64 + 72 * at, 128 - 24 * (at % 3), 40, 8) for at in range(7)]


class Game:
    ballast = 0
    """Turns of a loop that stand for the rest of a game's work."""
    steps = 0

    def __init__(self) -> None:
        self.hero: list[float] = [32, 144, 12, 16]
        self.fall, self.stands, self.age = 0.0, True, 0

    def level(self) -> dict[str, Any]:
        return {"solids": [{"rect": wall} for wall in WALLS]}

    def step(self, keys: frozenset[str], _dt: float) -> dict[str, Any]:
        Game.steps += 1
        for _ in range(Game.ballast):
            pass
        self.age += 1
        self.fall = -6 if "jump" in keys and self.stands else min(self.fall + 0.4, 6)
        self.move(0, 2.1 * (("right" in keys) - ("left" in keys)))
        is_stopped = self.move(1, self.fall)
        self.stands, self.fall = is_stopped and self.fall > 0, 0 if is_stopped else self.fall
        x = 0.7 * abs(self.age % 120 - 60)
        others = [{"id": at, "rect": (100 * at + x, 148, 12, 12), "collides": True} for at in range(1, 5)]
        return {"bodies": [{"id": "hero", "rect": self.hero, "player": True}, *others]}

    def move(self, axis: int, by: float) -> bool:
        self.hero[axis] += by
        x, y, w, h = self.hero
        for wall in WALLS:
            if x < wall[0] + wall[2] and wall[0] < x + w and y < wall[1] + wall[3] and wall[1] < y + h:
                self.hero[axis] = wall[axis] - self.hero[axis + 2] if by > 0 else wall[axis] + wall[axis + 2]
                return True
        return False


class FullGame(Game):
    def place(self, x: float, y: float) -> None:
        self.hero[:2] = x, y

    def copy(self) -> FullGame:
        other = FullGame()
        other.__dict__.update(self.__dict__, hero=list(self.hero))
        return other


def bare_seconds(frames: int) -> float:
    """What a frame takes with no hitproof."""
    game, held = Game(), [frozenset(keys) for keys in (["right"], ["right", "jump"], ["left"], [])]
    start = time.perf_counter()
    for frame in range(frames):
        game.step(held[frame // 40 % 4], 1 / 60)
    return (time.perf_counter() - start) / frames


def played_seconds(new: type[Game], frames: int) -> float:
    Game.steps, start = 0, time.perf_counter()
    report = hitproof.play(new, ["left", "right", "jump"]).frames(frames).run()
    if not report.passed:
        sys.exit(report.text)
    return (time.perf_counter() - start) / Game.steps


def main() -> None:
    frames, Game.ballast = int(sys.argv[1]), 1000
    for _ in range(8):
        Game.ballast = round(Game.ballast * FRAME_SECONDS / min(bare_seconds(200) for _ in range(5)))
    for name, new in [("step only", Game), ("place, copy", FullGame)]:
        rounds = [(bare_seconds(frames // 4 + 1), played_seconds(new, frames)) for _ in range(ROUNDS)]
        bare, played = (statistics.median(side) for side in zip(*rounds, strict=True))
        rates = f"bare {1 / bare:.0f} frames/s  play {1 / played:.0f} frames/s"
        print(f"python      {name:<12} {rates}  keeps {bare / played:.0%}")


if __name__ == "__main__":
    main()
