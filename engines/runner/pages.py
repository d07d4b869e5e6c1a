"""Fills the two doc pages from the snapshots, contracts, accepted files and defects.toml."""

import argparse
import functools
import re
from collections.abc import Callable, Iterable, Sequence

from . import accepted, snapshot
from .catalog import REPOSITORY, Catalog, Defect, Library, Subject, load_catalog

PAGES = ("docs/engines.md", "docs/engine-faults.md")
GENERATED = re.compile(r"(<!-- engines/pages: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
TIES = ("rest", "slide", "graze", "leave", "arrive", "corner")
ALLOWANCES = ("margin", "ulps", "latency", "inside", "snap")
COMMON_ULPS = "ulps 8"
RECTANGLE_SUITES = ("overlap", "push", "pairs", "contacts")
KINDS = {"fault": "fault", "extreme": "extreme fault", "limit": "limit"}
YES_OR_NO = {"hit": "yes", "miss": "no"}


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def behaviour(subject: Subject, key: str, suites: Iterable[str] | None = None) -> dict[str, str]:
    """Return the value of a convention, or of what is only described, in each suite that has it."""
    values = snapshot.read(subject)
    return {name: it[key] for name, it in values.items() if key in it and (suites is None or name in suites)}


def cell(subject: Subject, key: str, suites: Iterable[str] | None = None) -> str:
    values = behaviour(subject, key, suites)
    if key == "touching":
        values = {suite: YES_OR_NO.get(value, value) for suite, value in values.items()}
    if len(set(values.values())) > 1:
        return ", ".join(f"{value} in {suite}" for suite, value in values.items())
    return next(iter(values.values()), "")


def allowances(subject: Subject, suites: Iterable[str]) -> str:
    contract = subject.read_contract()
    tables = [contract]
    for suite in suites:
        query, _, kinds = suite.partition(".")
        tables += [contract.get(query, {}), contract.get(query, {}).get(kinds, {})]
    declared = dict.fromkeys(f"{key} {it[key]}" for it in tables for key in ALLOWANCES if key in it)
    return ", ".join(it for it in declared if it != COMMON_ULPS)


def verdict(defects: Iterable[Defect]) -> str:
    kinds = [defect.kind for defect in defects]
    counts = ", ".join(counted(kinds.count(kind), noun) for kind, noun in KINDS.items() if kind in kinds)
    return f"[{counts}](engine-faults.md)" if counts else "pass"


def routine_count(catalog: Catalog, library: Library) -> int:
    return len({routine for subject in catalog.subjects_of(library) for routine in subject.routines})


def touching(subjects: Sequence[Subject]) -> str:
    apis: dict[str, list[str]] = {}
    for subject in subjects:
        if answer := cell(subject, "touching", RECTANGLE_SUITES):
            apis.setdefault(answer, []).append(f"`{subject.name}`")
    if len(apis) == 1:
        return f"**{next(iter(apis))}**"
    return "; ".join(f"**{answer}**: {', '.join(names)}" for answer, names in apis.items())


def libraries(catalog: Catalog) -> str:
    rows = []
    for it in catalog.libraries:
        own = [defect for defect in catalog.defects if defect.library == it.name]
        others = sorted({defect.library for defect in catalog.defects_of(it)} - {it.name})
        notes = [verdict(own)] if own or not others else []
        notes += [f"those of {other}" for other in others]
        count = str(routine_count(catalog, it))
        rows.append(
            [it.name, it.version, it.language, count, touching(catalog.subjects_of(it)), "; ".join(notes)]
        )
    return table(["Library", "Version", "Called from", "Routines", "Does touching count?", "Verdict"], rows)


def subject_row(catalog: Catalog, subject: Subject, suites: Sequence[str], cells: Sequence[str]) -> list[str]:
    found = [
        (suite, code) for suite, codes in accepted.read(subject).items() if suite in suites for code in codes
    ]
    behind = [it for it in catalog.defects if any(it.explains(subject, *each) for each in found)]
    name = f"[{subject.name}](../engines/{subject.contract})"
    return [name, ", ".join(subject.routines), *cells, allowances(subject, suites), verdict(behind)]


def subjects_table(catalog: Catalog, suites: Sequence[str], keys: Sequence[str]) -> str:
    rows = [
        subject_row(catalog, subject, offered, [cell(subject, key, offered) for key in keys])
        for subject in catalog.subjects
        if (offered := [suite for suite in snapshot.read(subject) if suite in suites])
    ]
    return table(["Subject", "Routines", *(f"`{key}`" for key in keys), "Allowances", "Verdict"], rows)


def shapes_table(catalog: Catalog) -> str:
    rows = []
    for subject in catalog.subjects:
        if offered := [suite for suite in snapshot.read(subject) if "." in suite]:
            queries = [suite.partition(".")[0] for suite in offered]
            counts = ", ".join(f"{queries.count(query)} `{query}`" for query in dict.fromkeys(queries))
            rows.append(subject_row(catalog, subject, offered, [counts]))
    return table(["Subject", "Routines", "Suites", "Allowances", "Verdict"], rows)


def totals(catalog: Catalog) -> str:
    routines = sum(routine_count(catalog, library) for library in catalog.libraries)
    suites = sum(len(snapshot.read(subject)) for subject in catalog.subjects)
    faults = [defect.library for defect in catalog.defects if defect.kind == "fault"]
    extreme = sum(defect.kind == "extreme" for defect in catalog.defects)
    return (
        f"hitproof checks {routines} routines of {len(catalog.libraries)} libraries, "
        f"in {suites} runs of a suite. It finds {len(faults)} distinct faults in {len(set(faults))} of them, "
        f"and {extreme} more that need sizes that no game has.\n"
    )


def finding_names(catalog: Catalog, defect: Defect) -> str:
    parts = []
    for subject in catalog.subjects:
        suites = accepted.read(subject).items()
        if codes := {
            code for suite, codes in suites for code in codes if defect.explains(subject, suite, code)
        }:
            parts.append(f"{', '.join(f'`{code}`' for code in sorted(codes))} in `{subject.name}`")
    return "; ".join(parts)


def defects(catalog: Catalog, kind: str) -> str:
    sections = []
    for library in catalog.libraries:
        for defect in catalog.defects:
            if (defect.library, defect.kind) != (library.name, kind):
                continue
            link = f"[{defect.reproduction}](../engines/{defect.reproduction})"
            facts = {
                "Input": defect.input,
                "Got": f"`{defect.got}`",
                "Want": defect.want,
                "Why": defect.cause,
                "Found as": finding_names(catalog, defect)
                or "too rare for the seed and budget of the tables",
                "Reproduction": f"`{defect.name}` in {link}",
            }
            lines = "".join(f"- **{label}:** {text}\n" for label, text in facts.items() if text)
            sections.append(f"### {library.name} {library.version}: {defect.title}\n\n{lines}")
    return "\n".join(sections)


PARTS: dict[str, Callable[[Catalog], str]] = {
    "totals": totals,
    "libraries": libraries,
    "at-rest": functools.partial(
        subjects_table,
        suites=("point", "overlap", "push"),
        keys=("touching", "edges", "zero_size", "negative_size"),
    ),
    "in-motion": functools.partial(subjects_table, suites=("sweep", "walls"), keys=(*TIES, "response")),
    "worlds": functools.partial(
        subjects_table,
        suites=("pairs", "contacts"),
        keys=("touching", "layers", "events", "order", "crossing"),
    ),
    "shapes": shapes_table,
    "tiles": functools.partial(subjects_table, suites=("tiles",), keys=("response", "blocked", "on_ground")),
    "extremes": functools.partial(defects, kind="extreme"),
    "faults": functools.partial(defects, kind="fault"),
    "limits": functools.partial(defects, kind="limit"),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="engines/pages", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit with 1 if a page is stale")
    only_check = parser.parse_args().check
    catalog = load_catalog()
    status = 0
    for page in PAGES:
        text = (REPOSITORY / page).read_text(encoding="utf-8")
        current = GENERATED.sub(lambda part: f"{part[1]}\n{PARTS[part[2]](catalog)}\n{part[3]}", text)
        if current == text:
            print(f"{page} is current")
        elif only_check:
            print(f"{page} is stale: run engines/pages")
            status = 1
        else:
            (REPOSITORY / page).write_text(current, encoding="utf-8")
            print(f"{page} written")
    return status
