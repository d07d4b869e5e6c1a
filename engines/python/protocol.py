"""Protocol 1 for the Python engines: the request loop and the playing of scripts."""

import functools
import itertools
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

Case = Mapping[str, Any]
Operation = Mapping[str, Any]
Suite = Callable[[Case], object]


class World(Protocol):
    """Has a method for each operation that it takes, named after it, and `step`."""

    def step(self, dt: float) -> object:
        """Detect, and return the answer for this step."""


@dataclass(frozen=True)
class Subject:
    """One API of one library."""

    number: str
    form: str
    suites: Mapping[str, Suite]
    can: Sequence[str] = ()


def scripted(new_world: Callable[[], World]) -> Suite:
    """Make a suite that plays each script on a world of its own."""

    def play(script: Case) -> list[object]:
        world = new_world()
        answers = []
        for step in script["steps"]:
            for operation in step["ops"]:
                getattr(world, operation["op"])(operation)
            answers.append(world.step(step["dt"]))
        return answers

    return play


def each_kind(query: str, kinds: Sequence[str], answer: Callable[[str, Case], object]) -> dict[str, Suite]:
    return {f"{query}.{kind}": functools.partial(answer, kind) for kind in kinds}


def each_pair(
    query: str, kinds: Sequence[str], answer: Callable[[str, str, Case], object]
) -> dict[str, Suite]:
    """Make a suite for each pair of kinds, in one order."""
    pairs = itertools.combinations_with_replacement(kinds, 2)
    return {f"{query}.{a}-{b}": functools.partial(answer, a, b) for a, b in pairs}


def _answer(suite: Suite, case: Case) -> object:
    try:
        return suite(case)
    except Exception as error:  # noqa: BLE001 (whatever the engine throws is its answer)
        return {"error": repr(error)}


def serve(subjects: Mapping[str, Subject]) -> None:
    """Answer requests for the subject named on the command line, until the input ends."""
    name = sys.argv[-1]
    if name not in subjects:
        sys.exit(f"usage: {sys.argv[0]} {'|'.join(subjects)}")
    subject = subjects[name]
    for line in sys.stdin:
        request = json.loads(line)
        reply = {"seq": request["seq"]}
        if request["op"] == "hello":
            reply |= {"protocol": 1, "name": name, "number": subject.number, "form": subject.form}
            reply |= {"suites": list(subject.suites), "can": subject.can}
        else:
            suite = subject.suites[request["op"]]
            reply["answers"] = [_answer(suite, case) for case in request["cases"]]
        print(json.dumps(reply), flush=True)
