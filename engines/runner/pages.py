"""Fills the marked parts of the two doc pages from the snapshots, the contracts and defects.toml."""

import argparse
import functools
import re
from collections.abc import Callable, Iterable, Sequence

from . import snapshot
from .catalog import REPOSITORY, Catalog, Defect, Subject, load_catalog

PAGES = ("docs/engines.md", "docs/engine-faults.md")
GENERATED = re.compile(r"(<!-- engines/pages: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
TIES = ("rest", "slide", "graze", "leave", "arrive", "corner")
ALLOWANCES = ("margin", "ulps", "latency", "inside")
YES_OR_NO = {"hit": "yes", "miss": "no"}


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def behaviour(subject: Subject, key: str, suites: Iterable[str] | None = None) -> dict[str, str]:
    """Return the value of a convention, or of what is only described, in each suite that has it."""
    found = snapshot.read(subject)
    values = {name: found[name]["described"] | found[name]["conventions"] for name in found}
    return {name: it[key] for name, it in values.items() if key in it and (suites is None or name in suites)}


def cell(subject: Subject, key: str, suites: Iterable[str] | None = None) -> str:
    values = behaviour(subject, key, suites)
    if key == "touching":
        values = {suite: YES_OR_NO.get(value, value) for suite, value in values.items()}
    if len(set(values.values())) > 1:
        return ", ".join(f"{value} in {suite}" for suite, value in values.items())
    return next(iter(values.values()), "")


def allowances(subject: Subject, suites: Iterable[str]) -> str:
    tables = [subject.read_contract().get(suite, {}) for suite in suites]
    return ", ".join(dict.fromkeys(f"{key} {it[key]}" for it in tables for key in ALLOWANCES if key in it))


def verdict(defects: Iterable[Defect]) -> str:
    kinds = [defect.kind for defect in set(defects)]
    counts = ", ".join(counted(kinds.count(kind), kind) for kind in ("fault", "limit") if kind in kinds)
    return f"[{counts}](engine-faults.md)" if counts else "pass"


def by_library(catalog: Catalog) -> dict[str, list[Subject]]:
    libraries: dict[str, list[Subject]] = {}
    for subject in sorted(catalog.subjects, key=lambda subject: subject.library.lower()):
        libraries.setdefault(subject.library, []).append(subject)
    return libraries


def touching(subjects: Sequence[Subject]) -> str:
    apis: dict[str, list[str]] = {}
    for subject in subjects:
        if answer := cell(subject, "touching"):
            apis.setdefault(answer, []).append(f"`{subject.name}`")
    if len(apis) == 1:
        return f"**{next(iter(apis))}**"
    return "; ".join(f"**{answer}**: {', '.join(names)}" for answer, names in apis.items())


def libraries(catalog: Catalog) -> str:
    rows = []
    for library, subjects in by_library(catalog).items():
        defects = [defect for subject in subjects for defect in catalog.defects_of(subject)]
        rows.append(
            [library, subjects[0].version, subjects[0].language, touching(subjects), verdict(defects)]
        )
    return table(["Library", "Version", "Language", "Does touching count?", "Verdict"], rows)


def subjects_table(catalog: Catalog, suites: Sequence[str], keys: Sequence[str]) -> str:
    rows = []
    for subject in sorted(catalog.subjects, key=lambda subject: subject.name):
        if offered := [suite for suite in snapshot.read(subject) if suite in suites]:
            name = f"[{subject.name}](../engines/{subject.contract})"
            cells = [cell(subject, key, offered) for key in keys]
            api = subject.api.replace("<", "&lt;")
            rows.append(
                [name, api, *cells, allowances(subject, offered), verdict(catalog.defects_of(subject))]
            )
    return table(["Subject", "API", *(f"`{key}`" for key in keys), "Allowances", "Subject's verdict"], rows)


def totals(catalog: Catalog) -> str:
    faults = {
        library: {it for subject in subjects for it in catalog.defects_of(subject) if it.kind == "fault"}
        for library, subjects in by_library(catalog).items()
    }
    languages = {subject.language for subject in catalog.subjects}
    return (
        f"hitproof checks {len(catalog.subjects)} APIs of {len(faults)} libraries "
        f"in {len(languages)} languages, "
        f"and finds {sum(map(len, faults.values()))} faults in {sum(map(bool, faults.values()))} of them.\n"
    )


def finding_names(subjects: Iterable[Subject], defect: Defect) -> str:
    return ", ".join(
        f"`{known['code']}` in `{subject.name}` ({known['suite']})"
        for subject in subjects
        for known in subject.read_contract().get("known", [])
        if defect.name in known["reason"].partition(":")[0].split(", ")
    )


def defects(catalog: Catalog, kind: str) -> str:
    sections = []
    for library, subjects in by_library(catalog).items():
        for defect in dict.fromkeys(it for subject in subjects for it in catalog.defects_of(subject)):
            if defect.kind != kind:
                continue
            link = f"[{defect.reproduction}](../engines/{defect.reproduction})"
            facts = {
                "Input": defect.input,
                "Got": f"`{defect.got}`",
                "Want": defect.want,
                "Why": defect.cause,
                "Found as": finding_names(subjects, defect),
                "Reproduction": f"`{defect.name}` in {link}",
            }
            lines = "".join(f"- **{label}:** {text}\n" for label, text in facts.items() if text)
            sections.append(f"### {library} {subjects[0].version}: {defect.title}\n\n{lines}")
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
