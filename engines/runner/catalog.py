"""The setups, libraries and subjects that engines.toml lists, and the defects that defects.toml explains."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal

ENGINES = Path(__file__).resolve().parent.parent
REPOSITORY = ENGINES.parent
BUILD = ENGINES / "build"


@dataclass(frozen=True)
class Setup:
    """What must be installed or built first. engines.toml explains the fields."""

    name: str
    after: Sequence[str] = ()
    debian: Mapping[str, str] = field(default_factory=dict)
    programs: Sequence[str] = ()
    steps: Sequence[Sequence[str]] = ()
    inputs: Sequence[str] = ()
    always: bool = False
    output: str = "."


@dataclass(frozen=True)
class Library:
    name: str
    version: str
    language: str
    setup: str
    command: Sequence[str]


@dataclass(frozen=True)
class Subject:
    """A group of one library's routines."""

    name: str
    library: Library
    routines: Sequence[str]
    cases: int | None = None
    words: Sequence[str] = ()

    @property
    def command(self) -> list[str]:
        return [*self.library.command, *self.words, self.name]

    @property
    def contract(self) -> str:
        return f"contracts/{self.name}.toml"

    @property
    def accepted(self) -> str:
        return f"accepted/{self.name}.json"

    def answers_to(self, name: str) -> bool:
        return name.lower() in {self.name, self.library.name.lower(), self.library.language.lower()}

    def read_contract(self) -> dict[str, Any]:
        return _read(self.contract)


@dataclass(frozen=True, eq=False)
class Defect:
    """Why a library gets findings. defects.toml explains the fields."""

    name: str
    library: str
    kind: Literal["fault", "extreme", "limit"]
    title: str
    input: str
    got: str
    want: str
    cause: str
    reproduction: str
    found_as: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def shows_in(self, subject: Subject) -> bool:
        return any(place.partition("/")[0] == subject.name for place in self.found_as)

    def explains(self, subject: Subject, suite: str, code: str) -> bool:
        here = f"{subject.name}/{suite}"
        return any(code in codes and fnmatchcase(here, place) for place, codes in self.found_as.items())


@dataclass(frozen=True)
class Catalog:
    setups: Mapping[str, Setup]
    libraries: Sequence[Library]
    subjects: Sequence[Subject]
    defects: Sequence[Defect]

    def subjects_of(self, library: Library) -> list[Subject]:
        return [subject for subject in self.subjects if subject.library == library]

    def defects_of(self, library: Library) -> list[Defect]:
        """Return its own defects, and those of another library that show through it."""
        subjects = self.subjects_of(library)
        return [it for it in self.defects if it.library == library.name or any(map(it.shows_in, subjects))]

    def reason(self, subject: Subject, suite: str, code: str) -> str:
        """Name the defects that explain a code: none, if it is unexplained."""
        return ", ".join(defect.name for defect in self.defects if defect.explains(subject, suite, code))


def _read(path: str) -> dict[str, Any]:
    return tomllib.loads((ENGINES / path).read_text(encoding="utf-8"))


def load_catalog() -> Catalog:
    tables = _read("engines.toml")
    libraries = {name: Library(name, **table) for name, table in tables["libraries"].items()}
    subjects = tables["subjects"]
    defects = [Defect(name, **table) for name, table in _read("defects.toml").items()]
    unknown = {table["library"] for table in subjects.values()} | {defect.library for defect in defects}
    unknown -= libraries.keys()
    unknown |= {place.partition("/")[0] for defect in defects for place in defect.found_as} - subjects.keys()
    if unknown:
        raise SystemExit(f"engines.toml lists no library or subject called {', '.join(sorted(unknown))}")
    return Catalog(
        {name: Setup(name, **table) for name, table in tables["setups"].items()},
        list(libraries.values()),
        [
            Subject(name, **table | {"library": libraries[table["library"]]})
            for name, table in subjects.items()
        ],
        defects,
    )
