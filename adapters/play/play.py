"""What `hitproof init python --suite play` adds to the starter."""

from __future__ import annotations

import json
import random
import sys
import traceback
from typing import Any

#: game
KEYS = ["left", "right", "jump"]  # What hitproof may press.

# Left, top, width and height. y grows downwards.
WALLS = [[0, 0, 16, 160], [304, 0, 16, 160], [0, 160, 320, 16], [96, 128, 32, 32], [160, 96, 64, 8]]


class Game:
    """An example: a box that runs and jumps. Import your own game in its place."""

    def __init__(self) -> None:
        self.hero: list[float] = [32, 144, 12, 16]
        self.fall = 0.0
        self.on_ground = False

    def update(self, keys: set[str], dt: float) -> None:
        self.fall = -300 if "jump" in keys and self.on_ground else self.fall + 900 * dt
        self.move(0, 120 * dt * (("right" in keys) - ("left" in keys)))
        is_stopped = self.move(1, self.fall * dt)
        self.on_ground = is_stopped and self.fall > 0
        if is_stopped:
            self.fall = 0

    def move(self, axis: int, by: float) -> bool:
        """Moves along x (0) or y (1) up to the first wall, and says whether there was one."""
        hero, other = self.hero, 1 - axis
        goal = end = hero[axis] + by
        for wall in WALLS:
            if wall[other] - hero[other + 2] < hero[other] < wall[other] + wall[other + 2]:
                before, after = wall[axis] - hero[axis + 2], wall[axis] + wall[axis + 2]
                end = min(end, before) if hero[axis] <= before else max(end, after)
        hero[axis] = end
        return end != goal


class Driver:
    """Plays the game for hitproof, which makes a new one for each game."""

    def __init__(self) -> None:
        self.game = Game()

    def level(self) -> dict[str, Any]:
        """What stands still. Doors and lifts are bodies with "solid": True."""
        return {"solids": [{"rect": wall} for wall in WALLS]}

    def step(self, keys: set[str], dt: float) -> dict[str, Any]:
        """One frame, with these keys held. Add "over": True once the game has ended."""
        self.game.update(keys, dt)
        return {"bodies": [{"id": "hero", "rect": self.game.hero, "player": True}]}

    def place(self, x: float, y: float) -> None:
        """Optional: puts the player of a new game here, so that play reaches far places."""
        self.game.hero[:2] = x, y

    def copy(self) -> Driver:
        """Optional: an independent copy, which saves replaying keys."""
        from copy import deepcopy

        return deepcopy(self)


#: turns
class DriverError(Exception):
    """A mistake in the driver, not a fault of the game."""


def snapshot(value: object) -> object:
    """A copy, as a game goes on to change its rectangles. JSON has no NaN, so that becomes text."""

    def spell(item: Any) -> object:  # noqa: ANN401
        return item.tolist() if hasattr(item, "tolist") else list(item)

    try:
        return json.loads(json.dumps(value, default=spell), parse_constant=str)
    except (TypeError, ValueError) as error:
        raise DriverError(f"level() and step() must return plain data: {error}") from error


def generators() -> list[tuple[Any, Any, Any]]:
    """How to seed, save and restore each source of random numbers that the game may use."""
    found: list[tuple[Any, Any, Any]] = [(random.seed, random.getstate, random.setstate)]
    if "numpy" in sys.modules:
        numpy = sys.modules["numpy"].random
        found.append((numpy.seed, numpy.get_state, numpy.set_state))
    return found


class Turns:
    """The running game, and the copies that hitproof keeps."""

    def __init__(self) -> None:
        self.driver: Any = None
        self.slots: dict[int, tuple[Any, list[tuple[Any, Any]]]] = {}

    def answer(self, new_driver: Any, turn: dict[str, Any]) -> dict[str, Any]:  # noqa: ANN401
        answer: dict[str, Any] = {"frames": []}
        try:
            if "seed" in turn:
                for seed, _, _ in generators():
                    seed(turn["seed"])
                self.driver = new_driver()
                self.begin(turn, answer)
            elif "from" in turn:
                kept, states = self.slots[turn["from"]]
                self.driver = kept.copy()
                for restore, state in states:
                    restore(state)
            self.hold(turn, answer["frames"])
            if "keep" in turn:
                self.keep(turn["keep"])
        except DriverError as error:
            answer["mistake"] = str(error)
        except (Exception, SystemExit) as error:  # noqa: BLE001 (hitproof reports it, with the keys)
            calls = [it for it in traceback.extract_tb(error.__traceback__) if it.filename != __file__]
            places = [f"{it.filename}:{it.lineno} in {it.name}" for it in reversed(calls)]
            answer["error"] = "\n".join([repr(error), *places])
        return answer

    def begin(self, turn: dict[str, Any], answer: dict[str, Any]) -> None:
        for name in ("level", "step"):
            if not callable(getattr(self.driver, name, None)):
                raise DriverError(f"the driver has no method {name}()")
        answer["has"] = [name for name in ("place", "copy") if callable(getattr(self.driver, name, None))]
        if turn.get("level"):
            answer["level"] = snapshot(self.driver.level())
        if "place" in turn:
            self.driver.place(*turn["place"])

    def hold(self, turn: dict[str, Any], frames: list[object]) -> None:
        left = sum(count for _, count, _ in turn["holds"])
        for keys, count, dt in turn["holds"]:
            for _ in range(count):
                frame, left = self.driver.step(set(keys), dt), left - 1
                is_over = isinstance(frame, dict) and frame.get("over")
                if is_over or not left or not turn.get("quiet"):
                    frames.append(snapshot(frame))
                if is_over:
                    return

    def keep(self, slot: int) -> None:
        states = [(restore, save()) for _, save, restore in generators()]
        kept = self.driver.copy()
        if not hasattr(kept, "step"):
            raise DriverError("copy() must return a driver")
        self.slots[slot] = kept, states
        for restore, state in states:  # Making the copy may have drawn numbers.
            restore(state)


TURNS = Turns()


#: end
