"""Tells apart the functions whose findings are accepted in one file."""

from __future__ import annotations

import sys
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from ._report import CouldNotRun

_owners: dict[tuple[object, ...], object] = {}


def short_name(code: object) -> str:
    return getattr(code, "__name__", "the function").replace("<lambda>", "the lambda")


def full_name(code: Any) -> str:
    """Such as `game.physics.Box.overlaps`. It is the same on every machine, and after an edit."""
    while isinstance(code, partial):
        code = code.func
    if not hasattr(code, "__qualname__"):
        code = type(code)
    module = getattr(code, "__module__", None) or getattr(
        getattr(code, "__objclass__", None), "__module__", ""
    )
    return ".".join([*_module_path(str(module)), code.__qualname__.replace(".<locals>", "")])


def _module_path(module: str) -> list[str]:
    """From the packages on disk, as `__module__` depends on how the file was started or imported."""
    file = getattr(sys.modules.get(module), "__file__", None)
    if not file:
        return [module] if module else []
    path = Path(file).absolute()
    packages = takewhile(lambda folder: (folder / "__init__.py").is_file(), path.parents)
    parts = [*reversed([folder.name for folder in packages]), path.name.partition(".")[0]]
    return [part for part in parts if part != "__init__"]


def claim_entry(file: object, suite: str, name: str, owner: object) -> None:
    """Refuse to write over what another check of this run has just accepted."""
    if _owners.setdefault((file, suite, name), owner) != owner:
        raise CouldNotRun(
            f"two checks of `{suite}` would be accepted as `{name}` in {file}: "
            'give each a name of its own with `.name("…")`'
        )
