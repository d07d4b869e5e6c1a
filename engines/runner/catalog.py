"""The setups and subjects that engines.toml lists, and the defects that defects.toml explains."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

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
    always: bool = False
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
    cases: int | None = None

    def answers_to(self, name: str) -> bool:
        return name.lower() in {self.name, self.library.lower(), self.language.lower()}

    def read_contract(self) -> dict[str, Any]:
        return _read(self.contract)

    def accepted_defects(self) -> set[str]:
        """Return the defects behind its known findings. A reason starts with their names and a colon."""
        reasons = [known["reason"] for known in self.read_contract().get("known", [])]
        return {name for reason in reasons for name in reason.partition(":")[0].split(", ")}


@dataclass(frozen=True)
class Defect:
    """Why a library gets findings. defects.toml explains the fields."""

    name: str
    kind: Literal["fault", "limit"]
    title: str
    input: str
    got: str
    want: str
    cause: str
    reproduction: str
    subject: str | None = None


@dataclass(frozen=True)
class Catalog:
    setups: Mapping[str, Setup]
    subjects: Sequence[Subject]
    defects: Mapping[str, Defect]

    def defects_of(self, subject: Subject) -> list[Defect]:
        accepted = subject.accepted_defects()
        return [it for it in self.defects.values() if it.name in accepted or it.subject == subject.name]


def _read(path: str) -> dict[str, Any]:
    return tomllib.loads((ENGINES / path).read_text(encoding="utf-8"))


def load_catalog() -> Catalog:
    tables = _read("engines.toml")
    catalog = Catalog(
        {name: Setup(name, **table) for name, table in tables["setups"].items()},
        [Subject(name, **table) for name, table in tables["subjects"].items()],
        {name: Defect(name, **table) for name, table in _read("defects.toml").items()},
    )
    accepted = {name for subject in catalog.subjects for name in subject.accepted_defects()}
    accepted |= {defect.name for defect in catalog.defects.values() if defect.subject}
    if unmatched := accepted ^ catalog.defects.keys():
        raise SystemExit(f"in defects.toml or in a contract, but not in both: {', '.join(sorted(unmatched))}")
    return catalog
