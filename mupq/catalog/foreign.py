"""Describes a pqm4, pqm3 or PQClean folder, which has no manifest, as if it had one."""

import re
from pathlib import Path

from mupq.base.errors import UsageError
from mupq.base.manifest import Entry, Manifest

KINDS = ("crypto_sign", "crypto_kem")
TREES = (".", "mupq", "mupq/pqclean")
"""Where pqm4 looks for those."""

COMMON = ("common", "mupq/common")
"""The folders of a pqm4 tree that it puts on the include path."""
REFERENCES = ("clean", "ref", "opt", "opt-ct")
"""The folders that pqm4 builds for the host."""

_OTHER_PROCESSORS = ("avx", "avx2", "sse", "aesni", "aarch64", "vec")
_CORES_BY_NAME = {"m4": "m4", "m3": "m3 m4", "avr": "avr"}


def is_for_other_processors(folder: Path) -> bool:
    return folder.name in _OTHER_PROCESSORS and not (folder / "variant.mk").exists()


def _manifest(path: Path, **keys: str) -> Manifest:
    return Manifest(path, tuple(Entry(key, value, path, 0) for key, value in keys.items()))


def family_manifest(folder: Path) -> Manifest:
    return _manifest(folder, schemes=folder.parent.name)


def variant_manifest(folder: Path) -> Manifest:
    """Its name tells the core, as pqm4's `m4f` does. Otherwise assembly is taken to be Thumb."""
    named = (cores for start, cores in _CORES_BY_NAME.items() if folder.name.startswith(start))
    cores = next(named, "m3 m4" if any(folder.glob("*.[sS]")) else "all")
    summary = f"Drop-in for {folder.parent.name}, from {folder.parents[2].name}"
    return _manifest(folder / "api.h", summary=summary, schemes=folder.parent.name, cores=cores)


def tree(folder: Path) -> Path:
    """The outermost one that has the folder in one of TREES."""
    inner = folder.parents[2]
    depths = (
        len(parts) for each in TREES if (parts := Path(each).parts) == inner.parts[-len(parts) :]
    )
    return folder.parents[2 + max(depths, default=0)]


def reference(folder: Path) -> Path | None:
    """The folder in its tree whose outputs it must have. That may be itself."""
    scheme = folder.parent.relative_to(folder.parents[2])
    places = (tree(folder) / each / scheme / name for name in REFERENCES for each in TREES)
    portable = (p for p in places if (p / "api.h").is_file() and not any(p.glob("*.[sS]")))
    return next(portable, None)


def common_sources(folder: Path) -> list[Path]:
    """The hashes and ciphers that its tree's own build links to every scheme."""
    listing = tree(folder) / "mk/crypto.mk"
    text = listing.read_text(encoding="utf-8-sig", errors="replace") if listing.is_file() else ""
    lines = re.findall(r"^SYMCRYPTO_SRC\s*[:+]?=([^#\n]*)", text.replace("\\\n", " "), re.MULTILINE)
    sources = [tree(folder) / name for line in lines for name in line.split()]
    if not sources:
        raise UsageError(
            f"--their-common: {folder} is not in a pqm4 tree, since there is no {listing} with a "
            "line SYMCRYPTO_SRC"
        )
    for source in sources:
        if not source.is_file():
            raise UsageError(
                f"--their-common: {source} is missing. "
                "Does the tree need `git submodule update --init --recursive`?"
            )
    return sources
