"""The command line of `engines/run`."""

import argparse
import difflib
import shlex
import textwrap
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum

from . import accepted, hitproof, reproduce, snapshot
from .catalog import Catalog, Subject, load_catalog
from .install import Installer

PASSED_THROUGH = {"seed": "N", "time": "SECONDS", "cases": "N"}


class Outcome(Enum):
    MATCHES = "as accepted"
    RECOUNTED = "other counts"
    UPDATED = "updated"
    INSTALLED = "installed"
    NOTHING_NEW = "nothing new"
    REPRODUCED = "reproduced"
    CHANGED = "CHANGED"
    UNEXPLAINED = "UNEXPLAINED"
    NOT_REPRODUCED = "NOT REPRODUCED"
    NOT_RUN = "NOT RUN"


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="engines/run",
        description="Install real engines, check them with hitproof, and compare with what is accepted.",
        epilog="Uses $HITPROOF, or builds hitproof with cargo. Whole reports go to engines/build/reports. "
        "Exits with 1 if a result is unexplained, a convention has changed or a defect is gone, "
        "else with 2 if a subject was not run, else with 0.",
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="subject, library or language; default: all")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--update", action="store_true", help="rewrite the snapshots and the accepted files")
    mode.add_argument("--install", action="store_true", help="install and build, but check nothing")
    mode.add_argument("--reproduce", action="store_true", help="run only the standalone reproductions")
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


def announce(name: str, outcome: Outcome, summary: str = "", detail: str = "") -> Outcome:
    print(f"{name:<34} {outcome.value:<19} {summary}".rstrip(), flush=True)
    if detail:
        print(textwrap.indent(detail, "    "), flush=True)
    return outcome


def check(catalog: Catalog, subject: Subject, arguments: argparse.Namespace) -> Outcome:
    started = time.monotonic()
    try:
        if arguments.update:
            report = accepted.rewrite(catalog, subject)
        else:
            report = hitproof.run("check", subject, check_options(arguments))
    except hitproof.HitproofError as error:
        summary, _, log = str(error).partition("\n")
        return announce(subject.name, Outcome.NOT_RUN, summary, log)
    cases = sum(suite["cases"] for suite in report["suites"])
    summary = f"{cases:>9,} cases {time.monotonic() - started:>6.1f} s"
    outcome, detail = compare(catalog, subject, report, arguments)
    return announce(subject.name, outcome, summary, detail)


def compare(
    catalog: Catalog, subject: Subject, report: hitproof.Report, arguments: argparse.Namespace
) -> tuple[Outcome, str]:
    if unexplained := accepted.unexplained(catalog, subject, report):
        return Outcome.UNEXPLAINED, "\n".join(unexplained)
    if is_hunting(arguments):
        return Outcome.NOTHING_NEW, ""
    if arguments.update:
        snapshot.write(subject, report)
        return Outcome.UPDATED, ""
    if difference := snapshot.difference(subject, report):
        return Outcome.CHANGED, difference
    # Rounding in an engine differs between machines, and with it how often each explained code occurs.
    return (Outcome.MATCHES if report["verdict"] == "pass" else Outcome.RECOUNTED), ""


def run_all(
    catalog: Catalog, subjects: Sequence[Subject], arguments: argparse.Namespace
) -> Iterator[Outcome]:
    installer = Installer(catalog.setups)
    for library in catalog.libraries:
        chosen = [subject for subject in subjects if subject.library == library]
        if not chosen:
            continue
        if obstacle := installer.obstacle(library.setup):
            yield announce(library.name, Outcome.NOT_RUN, obstacle)
            continue
        if arguments.install:
            yield announce(library.name, Outcome.INSTALLED)
            continue
        if not arguments.reproduce:
            yield from (check(catalog, subject, arguments) for subject in chosen)
        for defect in catalog.defects:
            if defect.library == library.name and not is_hunting(arguments):
                complaint = reproduce.complaint(defect, library)
                outcome = Outcome.NOT_REPRODUCED if complaint else Outcome.REPRODUCED
                yield announce(f"  {defect.name}", outcome, detail=complaint)


def is_hunting(arguments: argparse.Namespace) -> bool:
    return any(getattr(arguments, option) is not None for option in PASSED_THROUGH)


def check_options(arguments: argparse.Namespace) -> list[str]:
    given = {option: getattr(arguments, option) for option in PASSED_THROUGH}
    return [word for option, value in given.items() if value is not None for word in (f"--{option}", value)]


def main() -> int:
    parser = build_parser()
    arguments = parser.parse_intermixed_args()
    if arguments.update and is_hunting(arguments):
        parser.error("a snapshot records the default run, so --update takes no --seed, --time or --cases")
    catalog = load_catalog()
    subjects = select(parser, catalog.subjects, arguments.names)

    if arguments.list:
        for subject in subjects:
            library = subject.library
            command = hitproof.gate_command("hitproof", "check", subject, check_options(arguments))
            print(f"{subject.name}: {library.name} {library.version}, {', '.join(subject.routines)}")
            print(f"    cd engines && {shlex.join(command)}")
        return 0

    outcomes = Counter(run_all(catalog, subjects, arguments))
    print("\n" + ", ".join(f"{count} {outcome.value.lower()}" for outcome, count in outcomes.items()))
    if outcomes[Outcome.UNEXPLAINED] or outcomes[Outcome.CHANGED] or outcomes[Outcome.NOT_REPRODUCED]:
        print("The reports are in engines/build/reports. docs/engines.md says what to do about a change.")
        return 1
    return 2 if outcomes[Outcome.NOT_RUN] else 0
