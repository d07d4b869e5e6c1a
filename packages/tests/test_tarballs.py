"""A project that commits the npm tarballs of two systems installs them on either."""

import json
import shutil
import subprocess
from pathlib import Path

PACK = Path(__file__).parents[1] / "javascript/pack.mjs"
SYSTEMS = {"darwin": "arm64", "linux": "x64"}


def node_on(system):
    says = f"{{platform: {{value: '{system}'}}, arch: {{value: '{SYSTEMS[system]}'}}}}"
    return ["node", "--import", f"data:text/javascript,Object.defineProperties(process, {says})"]


def run(folder, *command):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_each_system_finds_its_binary_after_npm_ci(tmp_path):
    for system in SYSTEMS:
        binary = tmp_path / system
        binary.write_text(f"#!/bin/sh\necho {system}\n")
        run(tmp_path, *node_on(system), PACK, binary, "1.2.3", tmp_path / "vendor")
    tarballs = [f"./vendor/{it.name}" for it in (tmp_path / "vendor").iterdir()]
    (tmp_path / "package.json").write_text("{}")
    # With an empty cache and no network, nothing but the tarballs can be used.
    options = ["--offline", "--cache", tmp_path / "cache", "--no-audit", "--no-fund"]
    run(tmp_path, "npm", "install", "--save-dev", *options, *tarballs)
    shutil.rmtree(tmp_path / "node_modules")
    run(tmp_path, "npm", "ci", *options)

    for system in SYSTEMS:
        assert run(tmp_path, *node_on(system), "node_modules/.bin/hitproof") == f"{system}\n"
    # Whoever published a name that the library asked for would get into its users' projects.
    library = json.loads((tmp_path / "node_modules/hitproof/package.json").read_text())
    assert not [key for key in library if key.lower().endswith("dependencies")]
