"""Our own build commands, with Zig's Clang and its headers of macOS in the place of Apple's.

Nothing is run. Zig has no sanitizers for macOS, so they are left out. libsimavr and Unicorn are
here only for Linux, so their symbols stay undefined.
"""

import os
import shlex
import struct
import subprocess
import sys

import pytest

from mupq import build, catalog, platforms

pytestmark = pytest.mark.full

MACH_O_64, ARM64, EXECUTABLE = 0xFEEDFACF, 0x0100000C, 2


@pytest.fixture(scope="module")
def macos(tmp_path_factory):
    """Stand-ins for the programs of a Mac, first on the PATH."""
    prefix = tmp_path_factory.mktemp("homebrew")
    include = prefix / "include"
    include.mkdir()
    (include / "simavr").symlink_to("/usr/include/simavr")
    gcc = subprocess.check_output(["gcc", "-print-file-name=include/sanitizer"], text=True)
    (include / "sanitizer").symlink_to(gcc.strip())
    zig = f"exec {shlex.quote(sys.executable)} -m ziglang"
    flags = f'-target aarch64-macos "$@" -fno-sanitize=all -idirafter {include}'
    flags += " -D__sanitizer_print_stack_trace=abort"
    programs = {"uname": "echo Darwin", "brew": f"echo {prefix}", "g++": f"{zig} c++ {flags}"}
    programs |= dict.fromkeys(["cc", "gcc"], f"{zig} cc {flags}")
    for name, body in programs.items():
        (prefix / name).write_text(f"#!/bin/sh\n{body}\n")
        (prefix / name).chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(prefix), prepend=os.pathsep)
        patch.setenv("PQMCU_BUILD_DIR", str(prefix / "build"))
        patch.setenv("LIBRARIES", "-Wl,-undefined,dynamic_lookup")
        patch.setenv("WERROR", "1")
        yield


def is_for_a_mac(program):
    return struct.unpack_from("<II4xI", program.read_bytes()) == (MACH_O_64, ARM64, EXECUTABLE)


@pytest.mark.parametrize("name", ["sim-m3", "sim-avr", "sim-aarch64", "sim-riscv"])
def test_the_simulators(macos, name):
    assert is_for_a_mac(build.simulator(platforms.load(name)))


@pytest.mark.parametrize(
    "scheme",
    ["ml-dsa-44", "saber", "falcon-512", pytest.param("ml-kem-768", marks=pytest.mark.full)],
)
def test_the_reference_on_the_host(macos, scheme):
    image = build.build(platforms.load("host"), catalog.load().find(scheme, "ref"))
    assert is_for_a_mac(image.elf)
