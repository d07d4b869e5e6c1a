"""Every documented spelling of every answer. Right code passes in it, and no part of it goes unjudged."""

from array import array
from collections import deque, namedtuple
from fractions import Fraction
from types import MappingProxyType
from types import SimpleNamespace as Object

import hitproof
import pytest
import starter


class Numpy:
    """Like numpy's scalars, it is no Python number, and has `tolist`."""

    def __init__(self, value):
        self.value = value

    def tolist(self):
        return self.value


class WithMethods(list):
    def at(self, index):
        return self[index]

    t = at


def properties(**fields):
    return type("Properties", (), {key: property(lambda _, it=it: it) for key, it in fields.items()})()


def named(**fields):
    return namedtuple("Named", fields)(**fields)


RECORDS = {
    "dict": dict,
    "mapping": lambda **fields: MappingProxyType(fields),
    "object": Object,
    "properties": properties,
    "namedtuple": named,
}
BOOLS = {"bool": bool, "int": int, "numpy": Numpy, "numpy int": lambda it: Numpy(int(it))}
VECTORS = {
    "list": list,
    "tuple": tuple,
    "array": lambda it: array("d", it),
    "deque": deque,
    "fractions": lambda it: [Fraction(each) for each in it],
    "list with methods": WithMethods,
    **{f"{name} x y": lambda it, make=make: make(x=it[0], y=it[1]) for name, make in RECORDS.items()},
}
TIMES = {
    "t": lambda t: t,
    "(t, None)": lambda t: (t, None),
    **{name: lambda t, make=make: make(t=t) for name, make in RECORDS.items()},
}
IMPACTS = {
    "list": lambda t, normal: WithMethods([t, normal]),
    **{f"(t, {name})": lambda t, normal, make=make: (t, make(normal)) for name, make in VECTORS.items()},
    **{name: lambda t, normal, make=make: make(t=t, normal=normal) for name, make in RECORDS.items()},
}
STANDS = {
    "onGround": lambda at, flag: Object(at=at, onGround=flag),
    **{f"({name}, flag)": lambda at, flag, make=make: (make(at), flag) for name, make in VECTORS.items()},
    **{f"(at, {name})": lambda at, flag, make=make: (at, make(flag)) for name, make in BOOLS.items()},
    **{
        f"{name} at": lambda at, flag, make=make: make(at=at, on_ground=flag)
        for name, make in RECORDS.items()
    },
    **{
        f"{name} x y": lambda at, flag, make=make: make(x=at[0], y=at[1], on_ground=flag)
        for name, make in RECORDS.items()
    },
}
ROWS = {"list": list, "tuple": tuple, "generator": iter, "lists": lambda rows: [list(it) for it in rows]}


def each(spellings):
    return pytest.mark.parametrize("spell", spellings.values(), ids=spellings.keys())


def codes(check):
    return {finding.code for finding in check.cases(30).run().findings}


def respelt(code, spell):
    return lambda *inputs: None if (answer := code(*inputs)) is None else spell(answer)


def mover(spell):
    class Mover(starter.Mover):
        def move(self, by):
            stand = super().move(by)
            return spell(stand["at"], stand["on_ground"])

    return hitproof.tiles(Mover)


@each(BOOLS)
@pytest.mark.parametrize("name", ["point", "overlap"])
def test_a_bool(name, spell):
    assert not codes(getattr(hitproof, name)(respelt(starter.SUITES[name], spell)))


@pytest.mark.parametrize("flag", [2, 0.5, "", []])
def test_no_other_truth_value_is_a_bool(flag):
    assert codes(hitproof.overlap(lambda a, b: flag)) == {"bad-answer"}
    assert codes(mover(lambda at, _: Object(x=at[0], y=at[1], on_ground=flag))) == {"bad-answer"}


@each(VECTORS)
def test_a_vector(spell):
    assert not codes(hitproof.push(respelt(starter.push, spell)))
    assert not codes(hitproof.walls(respelt(starter.walls, spell)))
    report = mover(lambda at, _: spell(at)).cases(30).run()
    assert report.passed and "on-ground" in report.untested, report.text


@each(TIMES)
def test_a_time(spell):
    assert not codes(hitproof.sweep(respelt(starter.sweep, lambda hit: spell(hit["t"]))))
    assert not codes(hitproof.ray(respelt(starter.ray, lambda hit: spell(hit["t"]))))


@each(IMPACTS)
def test_a_normal_is_judged(spell):
    def with_normal(spell):
        cast = respelt(starter.sweep, lambda hit: spell(hit["t"], [1, 0]))
        return [(it.code, it.got) for it in hitproof.sweep(cast).cases(30).run().findings]

    found = with_normal(spell)
    assert found == with_normal(IMPACTS["dict"]) and "normal" in found[0][0]


@each(STANDS)
def test_on_ground_is_judged(spell):
    mover(spell).require("on-ground").cases(30).check()
    assert codes(mover(lambda at, _: spell(at, True))) == {"false-ground"}


def test_a_flag_that_is_none_is_not_false():
    report = mover(lambda at, _: Object(x=at[0], y=at[1], on_ground=None)).cases(30).run()
    assert report.passed and "on-ground" in report.untested


def test_a_flag_that_cannot_be_read_is_not_left_out():
    class Body(list):
        @property
        def on_ground(self):
            return self.misspelt

    assert codes(mover(lambda at, _: Body(at))) == {"crash"}
    assert codes(mover(lambda at, flag: Object(at=at, on_ground=lambda: flag))) == {"bad-answer"}


@pytest.mark.parametrize(
    ("name", "spell"),
    [("pairs", set), ("contacts", set)]
    + [(name, spell) for name in ("pairs", "contacts", "hits") for spell in ROWS.values()],
)
def test_rows(name, spell):
    class World(starter.SUITES[name]):
        def step(self, dt):
            return spell(super().step(dt))

    assert not codes(getattr(hitproof, name)(World))


def test_code_that_exits_has_crashed():
    def leaves(a, b):
        raise SystemExit(0)

    assert codes(hitproof.overlap(leaves)) == {"crash"}
