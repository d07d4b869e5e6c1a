"""Runs the standalone reproduction of a defect, which uses the engine and nothing of hitproof."""

import os
import subprocess
from pathlib import PurePosixPath

from .catalog import ENGINES, Defect

TIMEOUT_SECONDS = 60


def command_of(defect: Defect) -> list[str]:
    """Return the command, for the engines folder. The subject's setup has built whatever it needs."""
    file = PurePosixPath(defect.reproduction)
    return {
        ".py": ["build/python/bin/python", str(file)],
        ".cjs": ["node", str(file)],
        ".gd": ["godot3-server", "--path", "godot", "--fixed-fps", "64", "--script", f"../{file}"],
        ".rs": [f"target/debug/examples/{file.stem}"],
        ".cpp": [f"build/{file.stem}"],
    }[file.suffix]


def complaint(defect: Defect) -> str:
    """Return nothing if the reproduction prints the line `NAME: GOT`, and otherwise what it did print."""
    try:
        result = subprocess.run(
            command_of(defect),
            cwd=ENGINES,
            env=os.environ | {"NODE_PATH": str(ENGINES / "javascript/node_modules")},
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    expected = f"{defect.name}: {defect.got}"
    if expected in result.stdout.splitlines():
        return ""
    return f"expected the line `{expected}`, but it printed:\n{result.stdout}{result.stderr}"
