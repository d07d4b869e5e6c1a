"""The starters hand over what users' code gave. `packages/ci` puts them beside this file."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# The TypeScript compiler drops the closing mark.
USER_PART = re.compile(r"(?<=YOUR PART BEGINS\n).*?(?=\n[^\n]*(YOUR PART ENDS|const FIELDS))", re.DOTALL)
PYTHON = """
out = {}
def sweep(a, da, b):
    out.update(t=a[0], normal=[1, 0])
    return out
class Mover:
    def __init__(self, level, rect):
        self.flags = [{"on_ground": True}, {"on_ground": False}, {"on_ground": None}, {}, {"onGround": False}]
    def move(self, by):
        return {"at": by, **self.flags.pop(0)}
class World:
    def add(self, body, shape, options): self.first = {"id": body, "t": shape[0][0]}
    def step(self, dt): return []
    def ray(self, start, by): return self.first if by[0] > start[0] else None
SUITES, CAN = {"sweep": sweep, "tiles": Mover, "push": lambda a, b: float("nan"), "pairs": World}, []
SUITES["distance.point-rect"] = lambda a, b: {"distance": b[0], "on_a": a}
SUITES["manifold.rect-rect"] = lambda a, b: {"normal": [1, 0], "depth": b[0], "points": [a]}
SUITES["bounce.rect-rect"] = lambda a, v, b: [v[0], b[0]]
SUITES["bounds.compound"] = lambda shape: shape[0]["rect"]
"""
JAVASCRIPT = """
const out = new (class { get normal() { return new Float32Array([1, 0]); } })();
class Mover {
  flags = [new (class { get on_ground() { return true; } })(), { on_ground: false }, { on_ground: null }, {},
    { onGround: false }];
  move(by) { return Object.assign(this.flags.shift(), { at: by }); }
}
const SUITES = { sweep: (a) => Object.assign(out, { t: a[0] }), tiles: Mover, push: () => NaN };
SUITES.pairs = class {
  add(id, shape) { this.first = { id, t: shape[0][0] }; }
  step() { return []; }
  ray(from, by) { return by[0] > from[0] ? this.first : undefined; }
};
SUITES["distance.point-rect"] = (a, b) => new (class { distance = b[0]; get on_a() { return a; } })();
SUITES["manifold.rect-rect"] = (a, b) => ({ normal: [1, 0], depth: b[0], points: [new Float32Array(a)] });
SUITES["bounce.rect-rect"] = (a, v, b) => [v[0], b[0]];
SUITES["bounds.compound"] = (shape) => shape[0].rect;
"""
LUA = """
local suites, out = {}, setmetatable({}, { __index = { normal = { 1, 0 } } })
function suites.sweep(a) out.t = a[1] return out end
function suites.push() return math.huge end
function suites.tiles(level, rect, moves)
  local places = { setmetatable({}, { __index = { on_ground = true } }), { on_ground = false }, {}, {},
    { onGround = false } }
  for index, by in ipairs(moves) do places[index].at = by end
  return places
end
function suites.pairs(steps)
  local added = steps[1].ops[1]
  return { { pairs = {}, first = { false, { id = added.id, t = added.chain[1][1] } } } }
end
suites["distance.point-rect"] = function(a, b)
  return setmetatable({ distance = b[1] }, { __index = { on_a = a } })
end
suites["manifold.rect-rect"] = function(a, b) return { normal = { 1, 0 }, depth = b[1], points = { a } } end
suites["bounce.rect-rect"] = function(a, v, b) return { v[1], b[1] } end
suites["bounds.compound"] = function(shape) return shape[1].rect end
"""
STARTERS = {
    "starter.py": (sys.executable, PYTHON),
    "starter.js": ("node", JAVASCRIPT),
    "compiled/starter.js": ("node", JAVASCRIPT),
    "starter.lua": (shutil.which("lua5.4") or "lua", LUA),
}


@pytest.fixture(params=STARTERS)
def ask(request, tmp_path):
    (program, yours), starter = STARTERS[request.param], Path(__file__).parent / request.param
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    file = tmp_path / starter.name
    file.write_text(USER_PART.sub(lambda _: yours, starter.read_text()))

    def ask(suite, *cases):
        line = json.dumps({"seq": 1, "op": suite, "cases": cases}, separators=(",", ":")) + "\n"
        return subprocess.run([program, file], input=line, capture_output=True, text=True, check=True).stdout

    return ask


def test_on_ground_arrives_as_it_was_given(ask):
    reply = ask("tiles", {"tile": 1, "rows": ["#"], "a": [0, 0, 1, 1], "moves": [[1, 2]] * 5})
    (stands,) = json.loads(reply)["answers"]
    assert [stand.get("on_ground") for stand in stands] == [True, False, None, None, False]
    assert [stand["at"] for stand in stands] == [[1, 2]] * 5


def test_a_reused_answer_arrives_whole(ask):
    reply = ask("sweep", *({"a": [t, 0, 1, 1], "da": [1, 0], "b": [0, 0, 1, 1]} for t in (0, 1)))
    assert json.loads(reply)["answers"] == [{"t": t, "normal": [1, 0]} for t in (0, 1)]


def test_a_number_that_is_not_finite_is_no_miss(ask):
    assert re.search("NaN|inf", ask("push", {"a": [0, 0, 1, 1], "b": [0, 0, 1, 1]}))


@pytest.mark.parametrize(
    ("suite", "case", "answer"),
    [
        ("distance.point-rect", {"a": [1, 2], "b": [3]}, {"distance": 3, "on_a": [1, 2]}),
        ("manifold.rect-rect", {"a": [1, 2], "b": [3]}, {"normal": [1, 0], "depth": 3, "points": [[1, 2]]}),
        ("bounce.rect-rect", {"a": [1], "v": [2], "b": [3]}, [2, 3]),
        ("bounds.compound", {"shape": [{"rect": [1, 2, 3, 4]}]}, [1, 2, 3, 4]),
    ],
)
def test_a_query_gets_its_fields_in_order(ask, suite, case, answer):
    assert json.loads(ask(suite, case))["answers"] == [answer]


def test_a_world_gets_chains_and_rays(ask):
    rays = [{"from": [1, 0], "by": [0, 0]}, {"from": [0, 0], "by": [1, 0]}]
    step = {"dt": 1, "ops": [{"op": "add", "id": 7, "chain": [[0.5, 0], [1, 1]]}], "rays": rays}
    answer = {"pairs": [], "first": [None, {"id": 7, "t": 0.5}]}
    assert json.loads(ask("pairs", {"steps": [step]}))["answers"] == [[answer]]
