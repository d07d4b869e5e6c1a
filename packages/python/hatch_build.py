"""Puts the binary into the wheel: the one that $HITPROOF names, or else one that cargo builds."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def build_binary(root: str) -> Path:
    if not shutil.which("cargo"):
        raise SystemExit("building hitproof from source needs Rust's cargo on the PATH; a wheel does not")
    options = ["--release", "--locked", "--bin", "hitproof", "--message-format=json-render-diagnostics"]
    messages = subprocess.check_output(["cargo", "build", *options], cwd=root).splitlines()
    return next(Path(path) for line in messages if (path := json.loads(line).get("executable")))


class AddBinary(BuildHookInterface):  # type: ignore[type-arg]  # Its parameters differ between versions.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        given = os.environ.get("HITPROOF")
        binary = Path(given) if given else build_binary(self.root)
        here = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["tag"] = f"py3-none-{os.environ.get('HITPROOF_WHEEL_PLATFORM') or here}"
        build_data["pure_python"] = False
        name = "hitproof.exe" if binary.suffix == ".exe" else "hitproof"
        build_data["force_include"][str(binary)] = f"hitproof/bin/{name}"
