"""The setups and subjects that engines.toml lists."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ENGINES = Path(__file__).resolve().parent.parent
REPOSITORY = ENGINES.parent
BUILD = ENGINES / "build"


@dataclass(frozen=True)
class Setup:
    """What must be installed or built first. engines.toml explains the fields."""

    name: str
    debian: Mapping[str, str] = field(default_factory=dict)
    programs: Sequence[str] = ()
    steps: Sequence[Sequence[str]] = ()
    inputs: Sequence[str] = ()
    output: str = "."


@dataclass(frozen=True)
class Subject:
    """One API of one library."""

    name: str
    library: str
    version: str
    language: str
    api: str
    setup: str
    command: Sequence[str]
    contract: str

    def answers_to(self, name: str) -> bool:
        return name.lower() in {self.name, self.library.lower(), self.language.lower()}


@dataclass(frozen=True)
class Catalog:
    setups: Mapping[str, Setup]
    subjects: Sequence[Subject]


def load_catalog() -> Catalog:
    tables = tomllib.loads((ENGINES / "engines.toml").read_text(encoding="utf-8"))
    return Catalog(
        {name: Setup(name, **table) for name, table in tables["setups"].items()},
        [Subject(name, **table) for name, table in tables["subjects"].items()],
    )
