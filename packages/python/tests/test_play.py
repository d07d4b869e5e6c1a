"""`hitproof.play`, on a room with a floor, two walls and a ledge."""

import copy
import math
import random
import re
import sys
import textwrap
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from types import SimpleNamespace

import hitproof
import pygame
import pytest

KEYS = ["left", "right", "jump"]
WALLS = [(0, 96, 192, 16), (0, 0, 16, 96), (176, 0, 16, 96), (112, 64, 32, 8)]


class Room:
    def __init__(self):
        self.hero, self.fall, self.stands = [32, 80, 12, 16], 0, True

    def level(self):
        return {"solids": [{"rect": wall} for wall in WALLS]}

    def step(self, keys, dt):
        self.fall = -6 if "jump" in keys and self.stands else min(self.fall + 0.5, 6)
        self.move(0, 2 * (("right" in keys) - ("left" in keys)))
        is_stopped = self.move(1, self.fall)
        self.stands, self.fall = is_stopped and self.fall > 0, 0 if is_stopped else self.fall
        return {"bodies": [{"id": "hero", "rect": self.hero, "player": True}]}

    def move(self, axis, by):
        hero = self.hero
        hero[axis] += by
        for wall in self.walls(axis):
            if all(hero[i] < wall[i] + wall[i + 2] and wall[i] < hero[i] + hero[i + 2] for i in (0, 1)):
                hero[axis] = wall[axis] - hero[axis + 2] if by > 0 else wall[axis] + wall[axis + 2]
                return True
        return False

    def walls(self, axis):
        return WALLS


class Leaky(Room):
    def walls(self, axis):
        return [wall for wall in WALLS if wall != WALLS[2]]


def play(driver, **options):
    return hitproof.play(driver, keys=KEYS, **options).frames(2000)


def room(**methods):
    return type("Changed", (Room,), methods)


def when_far(act):
    """A room in which `act` gets the frame once the hero has gone some way."""

    def step(self, keys, dt):
        frame = Room.step(self, keys, dt)
        return act(frame) if self.hero[0] > 50 else frame

    return room(step=step)


def only_finding(check):
    (finding,) = check.run().findings
    return finding


def test_a_sound_game_passes_whatever_it_prints():
    play(when_far(lambda frame: print('{"seq":1}') or frame)).check()


def test_a_fault_is_found_and_its_pasted_test_replays():
    report = play(Leaky, dt=0.02).frames(6000).run()
    assert "ends-in-solid" in [finding.code for finding in report.findings]
    pasted = textwrap.dedent(re.search(r" *def test_\w+\(\):\n.*\n.*", report.text)[0])
    assert "keys=['left', 'right', 'jump'], dt=0.02" in pasted
    pasted += f"\n{re.search(r'test_[a-z_]+', pasted)[0]}()"
    with pytest.raises(hitproof.CheckFailed):
        exec(pasted, {"hitproof": hitproof, "Leaky": Leaky})
    exec(pasted, {"hitproof": hitproof, "Leaky": Room})


def test_frames_is_the_budget_and_steps_get_keys_and_dt():
    seen = []
    driver = room(step=lambda self, keys, dt: seen.append((keys, dt)) or Room.step(self, keys, dt))
    report = play(driver, dt=0.02, max_dt=0.1).frames(3000).run()
    assert report.data["suites"][0]["frames"] == pytest.approx(3000, rel=0.1)
    assert len(seen) == pytest.approx(3000, rel=0.2)
    assert {type(keys) for keys, _ in seen} == {frozenset}
    assert {key for keys, _ in seen for key in keys} == set(KEYS)
    assert min(dt for _, dt in seen) == 0.02 < max(dt for _, dt in seen) <= 0.1


def test_the_keys_hold_beside_any_contract(tmp_path):
    file = tmp_path / "contract.toml"
    file.write_text("[play]\nmargin = 1000\n")
    for contract in [{"play": {"margin": 1000}}, file]:
        assert "ends-in-solid" not in [it.code for it in play(Leaky).contract(contract).run().findings]


def test_a_random_game_repeats_through_place_and_copy():
    calls, draws = Counter(), {}

    class Haunted(Room):
        def __init__(self):
            super().__init__()
            self.ghost = random.random()

        def place(self, x, y):
            calls["place"] += 1
            self.hero[:2] = x, y

        def copy(self):
            calls["copy"] += 1
            random.random()
            return copy.deepcopy(self)

        def step(self, keys, dt):
            before, self.ghost = self.ghost, random.random()
            assert draws.setdefault(before, self.ghost) == self.ghost
            frame = super().step(keys, dt)
            frame["bodies"].append({"id": "ghost", "circle": (100 * self.ghost, 20, 4)})
            return frame

    state = random.getstate()
    first, second = (play(Haunted).frames(5000).run() for _ in range(2))
    assert first.passed, first
    assert first.data["suites"] == second.data["suites"]
    assert min(calls["place"], calls["copy"]) > 4
    assert random.getstate() == state


def test_nothing_is_played_once_a_game_is_over():
    def step(self, keys, dt):
        assert self.hero[0] <= 50
        return {**Room.step(self, keys, dt), "over": int(self.hero[0] > 50)}

    play(room(step=step)).check()


@dataclass
class Box:
    x: float
    y: float
    width: float
    height: float


def test_shapes_may_be_the_games_own():
    floor, left, (x, y, w, h), ledge = WALLS
    corners = [SimpleNamespace(x=x + i * w, y=y + j * h) for i, j in [(0, 0), (1, 0), (1, 1), (0, 1)]]

    class Own(Room):
        box = Box(0, 0, 12, 16)

        def level(self):
            solids = [
                Box(*floor),
                dict(zip("xywh", left, strict=True)),
                {"polygon": corners},
                SimpleNamespace(rect=(ledge[:2], ledge[2:])),
                {"rect": (0, -40, 9, 2), "one_way": SimpleNamespace(x=0, y=-1)},
            ]
            return {"solids": iter(solids), "bounds": Box(0, -64, 192, 176), "map": None}

        def step(self, keys, dt):
            super().step(keys, dt)
            self.box.x, self.box.y = map(Fraction, self.hero[:2])
            hero = {"id": "hero", "rect": self.box, "player": 1, "teleport": None, "sprite": self}
            sun = {"id": 2, "circle": SimpleNamespace(x=90, y=-20, radius=4), "solid": 0, "heat": math.inf}
            return {"bodies": (hero, sun), "over": None}

    play(Own).check()


def test_pygames_own_types_are_shapes():
    class Tile(pygame.sprite.Sprite):
        def __init__(self, wall):
            super().__init__()
            self.rect = pygame.Rect(wall)

    class Own(Room):
        def __init__(self):
            super().__init__()
            self.hero = pygame.FRect(self.hero)

        def level(self):
            return {"solids": pygame.sprite.Group(map(Tile, WALLS))}

        def step(self, keys, dt):
            sun = {"id": "sun", "circle": (pygame.Vector2(90, -20), 4)}
            return {"bodies": [*super().step(keys, dt)["bodies"], sun]}

    play(Own).check()


def test_a_finding_can_be_accepted(tmp_path, monkeypatch):
    check = play(Leaky).accepted(tmp_path / "accepted.json")
    with monkeypatch.context() as patch:
        patch.setenv("HITPROOF_ACCEPT", "1")
        check.run()
    check.check()


def with_hero(**fields):
    return when_far(lambda frame: {"bodies": [{**frame["bodies"][0], **fields}]})


@pytest.mark.parametrize(
    ("driver", "named"),
    [
        (room(level=1), "no method `level()`"),
        (room(step=None), "no method `step(keys, dt)`"),
        (room(step=lambda self, keys: {}), "cannot call `step(keys, dt)`"),
        (room(__init__=lambda self, level: None), "cannot call `Changed()`"),
        (room(place=lambda self, at: None), "cannot call `place(x, y)`"),
        (room(copy=lambda self: self), "copy(): expected a new driver"),
        (room(level=lambda self: WALLS), "level(): expected a dict"),
        (room(level=lambda self: {"solid": WALLS}), "solids"),
        (when_far(lambda frame: None), 'step(): expected a dict with "bodies", found None'),
        (with_hero(rect=SimpleNamespace(x=1, y=2)), "\"rect\" of 'hero': expected 4 numbers"),
        (with_hero(rect=("1", 2, 3, 4)), "\"rect\" of 'hero': expected 4 numbers"),
        (with_hero(pikup=True), "did you mean `pickup`"),
    ],
)
def test_a_mistake_in_the_driver_is_named(driver, named):
    with pytest.raises(hitproof.CouldNotRun, match=re.escape(named)):
        play(driver).run()


def test_wrong_arguments_are_refused_at_once():
    for driver, keys in [(Room(), KEYS), (Room, "left"), (Room, [1, 2])]:
        with pytest.raises(TypeError):
            hitproof.play(driver, keys)


@pytest.mark.parametrize(("act", "raised"), [(lambda _: len(1), TypeError), (sys.exit, SystemExit)])
def test_a_game_that_raises_is_a_crash(act, raised):
    report = play(when_far(act)).run()
    (finding,) = report.findings
    assert (finding.code, type(finding.exception)) == ("crash", raised)
    assert re.search(r"test_play.py:\d+, in step", report.text)


def test_a_game_that_hangs_is_stopped():
    def hang(_):
        while True:
            pass

    assert only_finding(play(when_far(hang)).timeout(0.1)).code == "timeout"


@pytest.mark.parametrize("number", [math.nan, -math.inf])
def test_a_number_that_is_not_finite_is_a_bad_answer(number):
    assert only_finding(play(with_hero(rect=Box(number, 0, 12, 16)))).code == "bad-answer"
