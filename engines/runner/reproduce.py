"""Runs the standalone reproduction of a defect, which uses the engine and nothing of hitproof."""

import functools
import os
import subprocess
from pathlib import PurePosixPath

from .catalog import ENGINES, Defect, Library

TIMEOUT_SECONDS = 60


def command_of(path: str, library: Library) -> list[str]:
    """Return the command, for the engines folder. The library's setup has built whatever it needs."""
    file = PurePosixPath(path)
    return {
        ".py": ["build/python/bin/python", str(file)],
        ".cjs": ["node", str(file)],
        ".gd": [*library.command, f"../{file}"],
        ".rs": [str(PurePosixPath(library.command[0]).with_name(file.stem))],
        ".cpp": [f"build/{file.stem}"],
        ".c": ["build/unstable/run", f"build/{file.stem}"],
    }[file.suffix]


@functools.cache
def output_of(*command: str) -> str:
    """Run a program once, however many defects it shows."""
    try:
        result = subprocess.run(
            command,
            cwd=ENGINES,
            env=os.environ | {"NODE_PATH": str(ENGINES / "javascript/node_modules")},
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return result.stdout + result.stderr


def complaint(defect: Defect, library: Library) -> str:
    """Return nothing if the reproduction prints the line `NAME: GOT`, and otherwise what it did print."""
    output = output_of(*command_of(defect.reproduction, library))
    expected = f"{defect.name}: {defect.got}"
    return (
        ""
        if expected in output.splitlines()
        else f"expected the line `{expected}`, but it printed:\n{output}"
    )
