"""Serves the subjects of a Python engine through the starter that users get."""

import functools
import itertools
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import starter

Numbers = Sequence[float]
Suite = Callable[..., object]


@dataclass(frozen=True)
class Subject:
    """One API of one library."""

    number: str
    form: str
    suites: Mapping[str, Suite]
    can: Sequence[str] = ()


def each_kind(query: str, kinds: Sequence[str], answer: Suite) -> dict[str, Suite]:
    """Make a suite for each kind, which `answer` takes first."""
    return {f"{query}.{kind}": functools.partial(answer, kind) for kind in kinds}


def each_pair(query: str, kinds: Sequence[str], answer: Suite) -> dict[str, Suite]:
    """Make a suite for each pair of kinds, in one order. `answer` takes both kinds first."""
    pairs = itertools.combinations_with_replacement(kinds, 2)
    return {f"{query}.{a}-{b}": functools.partial(answer, a, b) for a, b in pairs}


def chosen_pairs(query: str, pairs: Sequence[str], answer: Suite) -> dict[str, Suite]:
    """Make a suite for each pair such as "circle-rect". `answer` takes both kinds first."""
    return {f"{query}.{pair}": functools.partial(answer, *pair.split("-")) for pair in pairs}


def serve(subjects: Mapping[str, Subject]) -> None:
    """Answer requests for the subject named on the command line, until the input ends."""
    name = sys.argv[-1]
    if name not in subjects:
        sys.exit(f"usage: {sys.argv[0]} {'|'.join(subjects)}")
    subject = subjects[name]
    starter.NAME, starter.NUMBER, starter.FORM = name, subject.number, subject.form
    starter.SUITES, starter.CAN = dict(subject.suites), list(subject.can)
    starter.main()
