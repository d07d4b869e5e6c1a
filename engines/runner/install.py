"""Installs and builds what a setup needs, once."""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence

from .catalog import BUILD, ENGINES, Setup

LOG_TAIL_LINES = 15


class NotInstalledError(Exception):
    """A setup could not be completed on this machine. The message says why."""


class Installer:
    """Tries each setup at most once, however many subjects share it."""

    def __init__(self, setups: Mapping[str, Setup]) -> None:
        self._setups = setups
        self._obstacles: dict[str, str | None] = {}

    def obstacle(self, name: str) -> str | None:
        """Install the named setup if need be. Return why that failed, or None when it is ready."""
        if name not in self._obstacles:
            for earlier in self._setups[name].after:
                if obstacle := self.obstacle(earlier):
                    return obstacle
            try:
                _install(self._setups[name])
            except NotInstalledError as error:
                self._obstacles[name] = str(error)
            else:
                self._obstacles[name] = None
        return self._obstacles[name]


def _install(setup: Setup) -> None:
    # On other systems the packages are the user's to provide, and the checks below notice a gap.
    if shutil.which("dpkg-query"):
        _install_debian_packages(setup.debian)
    for program in setup.programs:
        if not shutil.which(program):
            raise NotInstalledError(f"{program} is not on the PATH")

    stamp = BUILD / "stamps" / setup.name
    fingerprint = _fingerprint(setup)
    is_built = (ENGINES / setup.output).exists() and stamp.exists() and stamp.read_text() == fingerprint
    if is_built and not setup.always:
        return
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.unlink(missing_ok=True)
    for step in setup.steps:
        _run([sys.executable if word == "{python}" else word for word in step])
    stamp.write_text(fingerprint)


def _fingerprint(setup: Setup) -> str:
    # A virtual environment holds absolute paths, so a moved checkout must build again.
    digest = hashlib.sha256(repr((ENGINES, setup)).encode())
    for path in setup.inputs:
        digest.update((ENGINES / path).read_bytes())
    return digest.hexdigest()


def _install_debian_packages(pins: Mapping[str, str]) -> None:
    missing = [package for package in pins if _debian_version(package) is None]
    if missing:
        if os.geteuid() != 0:
            raise NotInstalledError(f"needs `sudo apt-get install {' '.join(missing)}`")
        _run(["apt-get", "update"])
        _run(["apt-get", "install", "--yes", "--no-install-recommends", *missing])
    for package, pin in pins.items():
        version = _debian_version(package)
        if version is None or not version.startswith(pin):
            raise NotInstalledError(f"{package} is at version {version}, but {pin} is pinned")


def _debian_version(package: str) -> str | None:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${source:Upstream-Version}\n", package]
    words = subprocess.run(query, capture_output=True, text=True, check=False).stdout.split()
    return words[1] if words[:1] == ["installed"] else None


def _run(command: Sequence[str]) -> None:
    print(f"+ {shlex.join(command)}", file=sys.stderr, flush=True)
    try:
        subprocess.run(
            command,
            cwd=ENGINES,
            env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        print(*error.output.splitlines()[-LOG_TAIL_LINES:], sep="\n", file=sys.stderr)
        raise NotInstalledError(f"`{shlex.join(command)}` exited with {error.returncode}") from error
    except OSError as error:
        raise NotInstalledError(str(error)) from error
