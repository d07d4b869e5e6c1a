"""The wheel's tag says where its binary runs, in words that pip knows."""

import os
import re
import struct
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
MACHINE = os.uname().machine
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it compiles for Linux")


def wheel_of(binary, **environment):
    """Through the build backend alone, since starting pip takes longer."""
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", binary.parent]
    subprocess.run(build, cwd=ROOT, env=os.environ | environment | {"HITPROOF": str(binary)}, check=True)
    (wheel,) = binary.parent.glob("*.whl")
    return wheel


def is_taken(wheel, *platforms):
    options = ["--dry-run", "--no-index", "--no-deps", "--target", wheel.parent]
    options += [f"--platform={it}" for it in platforms]
    result = subprocess.run([*PIP, "install", *options, wheel], capture_output=True, text=True, check=False)
    assert result.returncode == 0 or "not a supported wheel" in result.stderr, result.stderr
    return result.returncode == 0


def with_glibc(minor):
    return [f"linux_{MACHINE}", *(f"manylinux_2_{it}_{MACHINE}" for it in range(17, minor + 1))]


def compiled(folder, *options):
    source = b"#include <sys/random.h>\nint main(void) { char it; return getrandom(&it, 1, 0) < 0; }"
    subprocess.run(["cc", "-xc", "-", "-o", folder / "hitproof", *options], input=source, check=True)
    return folder / "hitproof"


def for_arm_mac(folder, major, minor):
    """The headers of a Mach-O program: its processor, and LC_BUILD_VERSION."""
    header = struct.pack("<8I", 0xFEEDFACF, 0x0100000C, 0, 2, 1, 24, 0, 0)
    command = struct.pack("<6I", 0x32, 24, 1, major << 16 | minor << 8, 15 << 16, 0)
    (folder / "hitproof").write_bytes(header + command)
    return folder / "hitproof"


@on_linux
def test_a_system_whose_glibc_is_too_old_refuses_it(tmp_path):
    binary = compiled(tmp_path)
    needed = max(map(int, re.findall(rb"GLIBC_2\.(\d+)", binary.read_bytes())))
    wheel = wheel_of(binary)
    assert is_taken(wheel, *with_glibc(needed))
    assert not is_taken(wheel, *with_glibc(needed - 1))


@on_linux
def test_a_static_binary_suits_any_c_library(tmp_path):
    wheel = wheel_of(compiled(tmp_path, "-static"))
    assert is_taken(wheel, f"manylinux_2_17_{MACHINE}")
    assert is_taken(wheel, f"musllinux_1_1_{MACHINE}")


def test_the_mac_that_built_it_takes_it_and_an_older_one_does_not(tmp_path):
    wheel = wheel_of(for_arm_mac(tmp_path, 14, 4), _PYTHON_HOST_PLATFORM="macosx-14.4-arm64")
    assert is_taken(wheel, "macosx_14_4_arm64")
    assert not is_taken(wheel, "macosx_13_0_arm64")
