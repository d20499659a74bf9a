"""Builds images and simulators with Make, and says what went into them."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from mupq import files
from mupq.catalog import Implementation
from mupq.errors import BuildError, DoesNotFit
from mupq.paths import ROOT, build_dir, opencm3_dir
from mupq.platforms import Platform

_UNFIT_FOR_MAKE = re.compile(r"""[\s#$%:;,=*?()\[\]<>|&'"`\\]""")
_OVERFLOW = re.compile(r"region `(?P<region>\w+)' overflowed by (?P<excess>\d+) byte")
_OUTSIDE = re.compile(r"address (?P<end>0x\w+) of .* is not within region `(?P<region>\w+)'")
_TOO_LARGE = re.compile(r"error: .*(size of|type) .* too large")
_MAKES_OWN_WORDS = re.compile(r"^make(\[\d+\])?: \*\*\* \[.*\n?", re.MULTILINE)
# Variables that would reach Make from whoever started us, and build something else.
_INHERITED = {
    "MAKEFLAGS",
    "MFLAGS",
    "MAKELEVEL",
    "IMPLEMENTATION_PATH",
    "EXTRA_CFLAGS",
    "Q",
    "VARIANT_DIR",
    "ELF_DIR",
    "LINKED_DATA",
}


@dataclass(frozen=True)
class Options:
    opt: str = "speed"
    """speed, size or debug."""
    lto: bool = False
    hashing: bool = False
    """Instrument the image to count the cycles of hashing, where no simulator can."""

    @property
    def name(self) -> str:
        return self.opt + "-lto" * self.lto + "-hashing" * self.hashing

    def variables(self) -> dict[str, object]:
        return {
            "OPT_SIZE": int(self.opt == "size"),
            "DEBUG": int(self.opt == "debug"),
            "LTO": int(self.lto),
            "HASHING": int(self.hashing),
        }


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
    """A hash of the sources, the flags and the compiler, the same in any folder."""
    identity: int
    """What this very image answers in the handshake."""
    sizes: Sizes
    prefix: str
    """Of the scheme's symbols."""
    folders: tuple[Path, ...]
    """Of the scheme and its hash, in the order of the include path. config.h is beside `elf`."""


def require_compiler(platform: Platform) -> None:
    if shutil.which(platform.compiler) is None:
        raise BuildError(
            f"{platform.compiler} is not on the PATH. Run `pqmcu doctor -p {platform.name} "
            f"--install`. On Debian, {platform.name} needs: {' '.join(platform.packages)}"
        )


def build(
    platform: Platform,
    implementation: Implementation,
    options: Options | None = None,
    linked_data: Path | None = None,
) -> Image:
    """Brings an image up to date. Any number of threads and processes may do so at once.

    The file `linked_data` goes into flash under that symbol, and that image is put beside the file.
    """
    options = options or Options()
    require_compiler(platform)
    if platform.get("opencm3") and (library := opencm3_dir()):
        _for_make(library)
    variant = implementation.variant
    shared = build_dir() / platform.name / options.name
    folder = shared / implementation.scheme / _folder_name(variant.path)
    common = {"PLATFORM": platform.name, **options.variables()}
    own = {
        "SCHEME": implementation.scheme,
        "VARIANT": re.sub(r"[^\w-]", "_", variant.name, flags=re.ASCII),
        "VARIANT_DIR": _for_make(variant.path),
        "IMAGE_DIR": _for_make(folder),
    }
    elf_folder = linked_data.parent if linked_data else folder
    if linked_data:
        own |= {"LINKED_DATA": _for_make(linked_data), "ELF_DIR": _for_make(elf_folder)}
    what = f"{implementation} for {platform.name}"
    with _locked(shared):
        _make("server", common, what)
    with _locked(folder):
        try:
            _make("firmware", common | own, what)
        except BuildError as error:
            _raise_if_too_big(str(error), platform, what)
            raise
        return _describe(platform, implementation, options, folder, elf_folder)


def simulator(platform: Platform) -> Path:
    """Brings a platform's simulator up to date. The program has the name of its folder."""
    folder = build_dir() / platform.get("simulator")
    with _locked(folder):
        variables = {"PLATFORM": platform.name, "PYTHON": sys.executable}
        _make("simulator", variables, f"the simulator of {platform.name}")
    return folder / folder.name


def _folder_name(variant: Path) -> str:
    """Variants of one name in different trees do not share a folder."""
    if variant.parents[2] == ROOT:
        return variant.name
    return f"{variant.name}-{hashlib.sha256(bytes(variant)).hexdigest()[:8]}"


def _for_make(path: Path) -> str:
    """Make runs in the source tree, so that tree's own path may hold any character."""
    text = str(path.relative_to(ROOT) if path.is_relative_to(ROOT) else path)
    if found := _UNFIT_FOR_MAKE.search(text):
        raise BuildError(
            f"Make cannot handle the {found[0]!r} in {path}. Move that folder, or if it is the "
            "build folder, name another in PQMCU_BUILD_DIR"
        )
    return text


def _locked(folder: Path) -> AbstractContextManager[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BuildError(
            f"cannot build in {folder}: {error.strerror}. Name another folder in PQMCU_BUILD_DIR"
        ) from error
    return files.locked(folder)


def _make(goal: str, variables: Mapping[str, object], what: str) -> None:
    settings = {"BUILD_DIR": _for_make(build_dir()), **variables}
    command = ["make", "-rsf", "mk/firmware.mk", goal, *(f"{k}={v}" for k, v in settings.items())]
    environment = {k: v for k, v in os.environ.items() if k not in _INHERITED} | {"LC_ALL": "C"}
    if library := opencm3_dir():
        environment["OPENCM3_DIR"] = str(library)
    try:
        run = subprocess.run(
            command, cwd=ROOT, env=environment, capture_output=True, text=True, errors="replace"
        )
    except FileNotFoundError as error:
        raise BuildError("make is not on the PATH") from error
    if run.returncode != 0:
        words = _MAKES_OWN_WORDS.sub("", run.stderr).strip() or run.stderr.strip()
        raise BuildError(f"cannot build {what}:\n{words}")


def _raise_if_too_big(words: str, platform: Platform, what: str) -> None:
    """The linker gives either the excess, or the address at which a section ends."""
    if _TOO_LARGE.search(words) and (largest := platform.get("largest_object")):
        raise DoesNotFit(what, "RAM in one piece", None, int(largest))
    found = _OVERFLOW.search(words) or _OUTSIDE.search(words)
    key = "flash" if found and found["region"] in ("flash", "text") else "ram"
    if not found or not platform.get(key):
        return
    available = int(platform.get(key), 0)
    if found.re is _OVERFLOW:
        needed = available + int(found["excess"])
    else:
        # An AVR's linker keeps its RAM at 0x800000, above the chip's own addresses.
        needed = (int(found["end"], 16) - int(platform.get(f"{key}_start", "0"), 0)) % 0x800000
    raise DoesNotFit(what, "RAM" if key == "ram" else key, needed, available)


def _describe(
    platform: Platform,
    implementation: Implementation,
    options: Options,
    folder: Path,
    elf_folder: Path,
) -> Image:
    lines = (line.partition("=") for line in (folder / "description").read_text().splitlines())
    facts = {key.strip(): value.strip() for key, _, value in lines}
    return Image(
        platform,
        implementation,
        options,
        elf=elf_folder / "firmware.elf",
        toolchain=facts["toolchain"],
        flags=facts["flags"],
        fingerprint=_fingerprint(facts),
        identity=int((elf_folder / "identity.c").read_text().split()[-1].rstrip(";")),
        sizes=_sizes(folder / "footprint.elf"),
        prefix=facts["prefix"],
        folders=tuple(ROOT / name for name in facts["folders"].split()),
    )


def _fingerprint(facts: Mapping[str, str]) -> str:
    """Covers every file that the compiler read, by its name and contents but not its place."""
    names = {*facts["link_script"].split(), *facts["extra_inputs"].split()}
    # Plain assembly leaves no dependency file, and is among the extra inputs.
    for object_file in (name for name in facts["objects"].split() if not name.endswith(".s.o")):
        rule = (ROOT / object_file).with_suffix(".d").read_text().replace("\\\n", " ")
        names.update(rule.partition("\n")[0].partition(": ")[2].split())
    digest = hashlib.sha256(repr([facts[k] for k in ("toolchain", "flags", "link_flags")]).encode())
    for name, contents in sorted((Path(name).name, (ROOT / name).read_bytes()) for name in names):
        digest.update(f"{name} {len(contents)}\n".encode() + contents)
    return digest.hexdigest()[:16]


def _sizes(elf: Path) -> Sizes:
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
    return Sizes(text, data, bss)
