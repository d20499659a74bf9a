"""A linked image, and what its bytes tell of it."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Section

from mupq.catalog import Implementation
from mupq.platforms import Platform

MARKS_SECTION = ".debug_secrecy"
HOT_SECTION = ".hot"
"""Code that is copied into RAM, and so takes room there too."""


@dataclass(frozen=True)
class Options:
    opt: str = "speed"
    """speed, size or debug."""
    lto: bool = False
    hashing: bool = False
    """Instrument the image to count the cycles of hashing, where no simulator can."""
    cflags: str = ""
    """More flags for the scheme."""
    compiler: str = "gcc"
    """gcc or clang, for the scheme. The core's GCC still brings the C library, and links."""
    hot_in_ram: bool = False
    """Run the hot functions from RAM."""
    their_common: bool = False
    """Give a drop-in the hashes and ciphers of its own pqm4 tree."""

    @property
    def name(self) -> str:
        extra = f"-cflags-{hashlib.sha256(os.fsencode(self.cflags)).hexdigest()[:8]}"
        name = self.opt + "-clang" * (self.compiler == "clang") + "-lto" * self.lto
        name += "-hot-in-ram" * self.hot_in_ram + "-their-common" * self.their_common
        return name + extra * bool(self.cflags) + "-hashing" * self.hashing


def extra_cflags() -> str:
    """Those that the user has asked for in the environment."""
    return " ".join(os.environ.get("EXTRA_CFLAGS", "").split())


@dataclass(frozen=True)
class Sizes:
    """All that the scheme's main operations reach: the scheme, its hash, and library routines."""

    text: int
    data: int
    bss: int

    @property
    def code_bytes(self) -> int:
        return self.text

    @property
    def flash_bytes(self) -> int:
        """The first values of variables lie there too."""
        return self.text + self.data

    @property
    def static_bytes(self) -> int:
        return self.data + self.bss


@dataclass(frozen=True)
class Image:
    platform: Platform
    implementation: Implementation
    options: Options
    elf: Path
    toolchain: str
    flags: str
    fingerprint: str
    """A hash of the bytes that are loaded, the secrecy marks and the flags."""
    identity: int
    """What this very image answers in the handshake."""
    sizes: Sizes
    prefix: str
    """Of the scheme's symbols."""
    folders: tuple[Path, ...]
    """Of the scheme and its hash, in the order of the include path. config.h is beside `elf`."""

    @property
    def footprint(self) -> Path:
        """The link that `sizes` are of. It holds what the operations reach, and nothing else."""
        return self.elf.with_name("footprint.elf")


def is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def fingerprint(elf: Path, identity: int, flags: str) -> str:
    """The identity is a checksum of the objects, which change with their paths and line numbers."""
    digest = hashlib.sha256(os.fsencode(flags))
    with elf.open("rb") as file:
        for section in ELFFile(file).iter_sections():
            if _is_loaded(section) or section.name == MARKS_SECTION:
                contents = section.data().replace(identity.to_bytes(4, "little"), bytes(4))
                digest.update(f"{section['sh_addr']} {len(contents)}\n".encode() + contents)
    return digest.hexdigest()[:16]


def sizes(elf: Path) -> Sizes:
    text = data = bss = 0
    with elf.open("rb") as file:
        for section in ELFFile(file).iter_sections():
            if not section["sh_flags"] & SH_FLAGS.SHF_ALLOC:
                continue
            if section["sh_type"] == "SHT_NOBITS":
                bss += section["sh_size"]
            elif section["sh_flags"] & SH_FLAGS.SHF_WRITE:
                data += section["sh_size"]
            else:
                text += section["sh_size"]
                bss += section["sh_size"] * (section.name == HOT_SECTION)
    return Sizes(text, data, bss)


def _is_loaded(section: Section) -> bool:
    """A note holds the build id, which covers the debugging data too."""
    return bool(section["sh_flags"] & SH_FLAGS.SHF_ALLOC) and section["sh_type"] != "SHT_NOTE"
