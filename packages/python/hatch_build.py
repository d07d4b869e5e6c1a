"""Puts the binary into the wheel: the one that $HITPROOF names, or else one that cargo builds.

The wheel's tag is read from that binary, since Python's own platform says only how Python was built.
"""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from elftools.elf.elffile import ELFFile
from elftools.elf.gnuversions import GNUVerNeedSection
from elftools.elf.segments import InterpSegment
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from macholib.MachO import MachO  # type: ignore[import-untyped]

LINUX_PROCESSORS = {"EM_X86_64": "x86_64", "EM_AARCH64": "aarch64", "EM_386": "i686"}
MAC_PROCESSORS = {0x01000007: "x86_64", 0x0100000C: "arm64"}
OLDEST_GLIBC = 17  # 2.17, which Rust asks for.


def build_binary(root: str) -> Path:
    if not shutil.which("cargo"):
        raise SystemExit("building hitproof from source needs Rust's cargo on the PATH; a wheel does not")
    options = ["--release", "--locked", "--bin", "hitproof", "--message-format=json-render-diagnostics"]
    messages = subprocess.check_output(["cargo", "build", *options], cwd=root).splitlines()
    return next(Path(path) for line in messages if (path := json.loads(line).get("executable")))


def linux_platform(elf: ELFFile) -> str | None:
    processor = LINUX_PROCESSORS.get(elf["e_machine"])
    if processor is None or elf["e_ident"]["EI_OSABI"] not in {"ELFOSABI_SYSV", "ELFOSABI_LINUX"}:
        return None
    loaders = [it.get_interp_name() for it in elf.iter_segments() if isinstance(it, InterpSegment)]
    if not loaders:  # It is linked statically.
        return f"manylinux_2_{OLDEST_GLIBC}_{processor}.musllinux_1_1_{processor}"
    if "musl" in loaders[0]:
        return f"musllinux_1_2_{processor}"
    needs = [it for it in elf.iter_sections() if isinstance(it, GNUVerNeedSection)]
    names = " ".join(it.name for need in needs for _, versions in need.iter_versions() for it in versions)
    minors = [int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", names)]
    return f"manylinux_2_{max(OLDEST_GLIBC, *minors)}_{processor}" if minors else None


def mac_platform(binary: Path) -> str:
    (header,) = MachO(binary).headers
    # Older linkers write the oldest macOS in a command of another kind.
    (oldest,) = [
        int(command.minos if hasattr(command, "minos") else command.version)
        for _, command, _ in header.commands
        if hasattr(command, "sdk")
    ]
    major, minor = oldest >> 16, oldest >> 8 & 0xFF
    # From macOS 11 on, pip knows only whole versions.
    return f"macosx_{major}_{minor if major < 11 else 0}_{MAC_PROCESSORS[header.header.cputype]}"


def platform_of(binary: Path) -> str:
    with binary.open("rb") as file:
        magic = file.read(4)
        if magic == b"\x7fELF" and (platform := linux_platform(ELFFile(file))):
            return platform
    if magic == b"\xcf\xfa\xed\xfe":
        return mac_platform(binary)
    # The tags of Windows and the BSDs name no C library.
    return re.sub(r"\W", "_", sysconfig.get_platform()).lower()


class AddBinary(BuildHookInterface):  # type: ignore[type-arg]  # Its parameters differ between versions.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        given = os.environ.get("HITPROOF")
        binary = Path(given) if given else build_binary(self.root)
        if not binary.is_file():
            raise SystemExit(f"$HITPROOF is no file: {binary}")
        build_data["tag"] = f"py3-none-{platform_of(binary)}"
        build_data["pure_python"] = False
        name = "hitproof.exe" if binary.suffix == ".exe" else "hitproof"
        build_data["force_include"][str(binary)] = f"hitproof/bin/{name}"
