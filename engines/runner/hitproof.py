"""Finds the hitproof binary and runs it on a subject."""

import functools
import json
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from .catalog import BUILD, ENGINES, REPOSITORY, Subject

Report = Mapping[str, Any]

# Generous, so that a busy machine is not taken for an engine that hangs.
TIMEOUT_SECONDS = 60


class HitproofError(Exception):
    """hitproof could not be built, or gave no verdict."""


@functools.cache
def find_binary() -> Path:
    """Return $HITPROOF, or else build the checkout's own binary."""
    if chosen := os.environ.get("HITPROOF"):
        found = shutil.which(chosen)
        if found is None:
            raise HitproofError(f"$HITPROOF is {chosen}, which is not an executable")
        return Path(found).absolute()

    # Cargo's messages name the binary wherever the target folder is.
    build = ["cargo", "build", "--release", "--bin", "hitproof", "--message-format=json-render-diagnostics"]
    try:
        messages = subprocess.run(build, cwd=REPOSITORY, stdout=subprocess.PIPE, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise HitproofError(f"could not build hitproof (or set $HITPROOF to a binary): {error}") from error
    return next(Path(path) for line in messages.splitlines() if (path := json.loads(line).get("executable")))


def gate_command(binary: object, verb: str, subject: Subject, options: Sequence[str]) -> list[str]:
    """Return the command that runs `check` or `accept` on the subject, from the engines folder."""
    options = ["--contract", subject.contract, *options]
    if verb == "accept" or (ENGINES / subject.accepted).exists():
        options += ["--accepted", subject.accepted]
    if subject.cases and not {"--cases", "--time"} & set(options):
        options += ["--cases", str(subject.cases)]
    return [str(binary), verb, "--timeout", str(TIMEOUT_SECONDS), *options, "--", *subject.command]


def run(verb: str, subject: Subject, options: Sequence[str]) -> Report:
    """Run the gate, and keep its whole report in build/reports."""
    saved = BUILD / "reports" / f"{subject.name}.json"
    saved.parent.mkdir(parents=True, exist_ok=True)
    saved.unlink(missing_ok=True)

    command = gate_command(find_binary(), verb, subject, ["--format", "json", *options])
    result = subprocess.run(command, cwd=ENGINES, capture_output=True, text=True, check=False)
    if result.returncode not in {0, 1}:
        raise HitproofError(
            f"hitproof exited with {result.returncode}\n{(result.stderr or result.stdout).strip()[:2000]}"
        )
    try:
        report: Report = json.loads(result.stdout)
    except json.JSONDecodeError as error:
        raise HitproofError(f"hitproof's report is not JSON: {error}\n{result.stderr.strip()}") from error
    saved.write_text(result.stdout, encoding="utf-8")
    return report
