"""The command line of `engines/run`."""

import argparse
import difflib
import shlex
import sys
import textwrap
from collections import Counter
from collections.abc import Sequence
from enum import Enum

from . import hitproof, snapshot
from .catalog import Subject, load_catalog
from .install import Installer

PASSED_THROUGH = {"seed": "N", "time": "SECONDS", "cases": "N", "timeout": "SECONDS", "jobs": "N"}
CHANGING_THE_CASES = ("seed", "time", "cases")


class Outcome(Enum):
    MATCHES = "as in the snapshot"
    UPDATED = "snapshot written"
    INSTALLED = "installed"
    CHANGED = "CHANGED"
    NO_SNAPSHOT = "NO SNAPSHOT"
    NOT_RUN = "NOT RUN"


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="engines/run",
        description="Install real engines, check them with hitproof, and compare with their snapshots.",
        epilog="Uses $HITPROOF, or builds hitproof with cargo. Whole reports go to engines/build/reports. "
        "Exits with 1 if a result differs from its snapshot or has none, else with 2 if a subject "
        "was not run, else with 0.",
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="subject, library or language; default: all")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--update", action="store_true", help="rewrite the snapshots")
    mode.add_argument("--install", action="store_true", help="install and build, but check nothing")
    mode.add_argument("--list", action="store_true", help="list the subjects and the commands to check them")
    for option, metavar in PASSED_THROUGH.items():
        parser.add_argument(f"--{option}", metavar=metavar, help="passed to `hitproof check`")
    return parser


def select(parser: argparse.ArgumentParser, subjects: Sequence[Subject], names: list[str]) -> list[Subject]:
    for name in names:
        if not any(subject.answers_to(name) for subject in subjects):
            similar = difflib.get_close_matches(name, [subject.name for subject in subjects])
            hint = f"did you mean {' or '.join(similar)}?" if similar else "see --list"
            parser.error(f"no subject, library or language is called {name}; {hint}")
    return [subject for subject in subjects if not names or any(map(subject.answers_to, names))]


def announce(subject: Subject, outcome: Outcome, summary: str = "", detail: str = "") -> Outcome:
    print(f"{subject.name:<24} {outcome.value:<19} {summary}".rstrip(), flush=True)
    if detail:
        print(textwrap.indent(detail, "    "), flush=True)
    return outcome


def compare(subject: Subject, report: hitproof.Report, *, update: bool) -> Outcome:
    codes = [
        f"{suite['suite']}/{code}" for suite in report["suites"] for code in snapshot.finding_codes(suite)
    ]
    summary = " ".join([report["verdict"], *codes])
    if update:
        snapshot.write(subject, report)
        return announce(subject, Outcome.UPDATED, summary)
    if not snapshot.path_of(subject).exists():
        return announce(subject, Outcome.NO_SNAPSHOT, summary)
    difference = snapshot.difference(subject, report)
    return announce(subject, Outcome.CHANGED if difference else Outcome.MATCHES, summary, difference)


def run_all(
    subjects: Sequence[Subject], installer: Installer, arguments: argparse.Namespace
) -> Counter[Outcome]:
    binary = None if arguments.install else hitproof.find_binary()

    def run(subject: Subject) -> Outcome:
        if obstacle := installer.obstacle(subject.setup):
            return announce(subject, Outcome.NOT_RUN, obstacle)
        if binary is None:
            return announce(subject, Outcome.INSTALLED)
        try:
            report = hitproof.check(binary, subject, check_options(arguments))
        except hitproof.HitproofError as error:
            summary, _, log = str(error).partition("\n")
            return announce(subject, Outcome.NOT_RUN, summary, log)
        return compare(subject, report, update=arguments.update)

    return Counter(map(run, subjects))


def check_options(arguments: argparse.Namespace) -> list[str]:
    given = {option: getattr(arguments, option) for option in PASSED_THROUGH}
    return [word for option, value in given.items() if value is not None for word in (f"--{option}", value)]


def main() -> int:
    parser = build_parser()
    arguments = parser.parse_intermixed_args()
    if arguments.update and any(getattr(arguments, option) for option in CHANGING_THE_CASES):
        parser.error("a snapshot records the default run, so --update takes no --seed, --time or --cases")
    catalog = load_catalog()
    subjects = select(parser, catalog.subjects, arguments.names)

    if arguments.list:
        for subject in subjects:
            command = shlex.join(["hitproof", *hitproof.check_arguments(subject, check_options(arguments))])
            print(f"{subject.name}: {subject.library} {subject.version} ({subject.language}), {subject.api}")
            print(f"    cd engines && {command}")
        return 0

    try:
        outcomes = run_all(subjects, Installer(catalog.setups), arguments)
    except hitproof.HitproofError as error:
        print(f"engines/run: {error}", file=sys.stderr)
        return 2
    print("\n" + ", ".join(f"{count} {outcome.value.lower()}" for outcome, count in outcomes.items()))
    if outcomes[Outcome.CHANGED] or outcomes[Outcome.NO_SNAPSHOT]:
        print("Read the reports in engines/build/reports. If they are right, run again with --update.")
        return 1
    return 2 if outcomes[Outcome.NOT_RUN] else 0
