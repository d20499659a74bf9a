"""What the manifests of a family and of a variant mean."""

import os
from dataclasses import dataclass
from pathlib import Path

from mupq.base.manifest import Entry, Manifest
from mupq.base.paths import ROOT
from mupq.catalog import aliases
from mupq.platforms import cores

COVERED_BY_A_BARE_CLAIM = ("host", "m3", "m4", "avr", "aarch64", "riscv")
"""Never add to these: whoever wrote `constant_time = yes` could not speak for a later core."""


@dataclass(frozen=True)
class Family:
    manifest: Manifest

    @property
    def path(self) -> Path:
        return self.manifest.path.parent

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def kind(self) -> str:
        """crypto_sign or crypto_kem."""
        return self.path.parent.name

    @property
    def schemes(self) -> tuple[str, ...]:
        return tuple(self.manifest.require("schemes").value.split())

    @property
    def has_reference(self) -> bool:
        """False for a scheme that is known only from a drop-in."""
        return self.manifest.path.name == "family.mk"

    @property
    def seams(self) -> tuple[str, ...]:
        return tuple(self.manifest.get("seams").split())


@dataclass(frozen=True)
class Variant:
    family: Family
    manifest: Manifest
    alias: str = ""
    """Its name, if that is not its folder's."""

    @property
    def is_drop_in(self) -> bool:
        """A self-contained pqm4 or PQClean folder."""
        return self.manifest.path.name == "api.h"

    @property
    def path(self) -> Path:
        return self.manifest.path.parent

    @property
    def name(self) -> str:
        return self.alias or self.path.name

    @property
    def summary(self) -> str:
        return self.manifest.get("summary")

    @property
    def schemes(self) -> tuple[str, ...]:
        return tuple(self.manifest.get("schemes").split()) or self.family.schemes

    def entry(self, key: str, core: str) -> Entry | None:
        """The line that counts on this core: the variant's, else the family's, else the core's."""
        its = cores.load(core)
        manifests = self.manifest, self.family.manifest, its.manifest
        return next(filter(None, (each.find(key, *its.lineage) for each in manifests)), None)

    def value(self, key: str, core: str) -> str:
        entry = self.entry(key, core)
        return entry.value if entry else ""

    def supports(self, core: str) -> bool:
        return bool({"all", *cores.load(core).lineage} & set(self.manifest.get("cores").split()))

    def constant_time(self, core: str) -> bool | None:
        """What it claims, not what was checked. None if it says nothing of this core."""
        entry = self.manifest.find("constant_time", core)
        if entry is None:
            return None
        if entry.value == "no":
            return False
        return True if entry.key.endswith(f".{core}") or core in COVERED_BY_A_BARE_CLAIM else None

    def is_built_for_size(self, core: str) -> bool:
        """If so, its ordinary build has -Os, and every build has the core's smallest C library."""
        return self.value("built_for", core) == "size"

    def locate(self, word: str) -> Path | None:
        """The folder that a word of a seam names."""
        word = aliases.present(self.family.name, word)
        by_first_part = {".": [self.path], "common": [ROOT], "firmware": [ROOT]}
        bases = by_first_part.get(word.partition("/")[0], [self.path.parent, self.family.path])
        places = (Path(os.path.normpath(base / word)) for base in bases)
        return next(filter(os.path.isdir, places), None)

    def folders(self, core: str) -> list[Path]:
        """All that the scheme is compiled from, in the order of the include path."""
        if self.is_drop_in:
            # Its folder comes last, so that its headers hide none of ours.
            keccak = self.value("keccak", core).split()
            words = [aliases.PQM4_SYSTEM, aliases.PQM4_HEADERS, *keccak, "common", "."]
            return list(filter(None, map(self.locate, words)))
        words = [word for seam in self.family.seams for word in self.value(seam, core).split()]
        found = filter(None, map(self.locate, words))
        return list(dict.fromkeys([*found, self.family.path / "core", ROOT / "common"]))

    @property
    def has_own_operations(self) -> bool:
        """If not, the command server offers the NIST functions of its api.h."""
        return not self.is_drop_in and (ROOT / "firmware" / self.family.name).is_dir()

    def firmware_folders(self, core: str) -> list[Path]:
        """Those with the operations that the command server offers."""
        main = self.family.name if self.has_own_operations else "drop-in"
        return [ROOT / "firmware" / name for name in (main, *self.value("firmware", core).split())]


@dataclass(frozen=True)
class Implementation:
    scheme: str
    variant: Variant

    @property
    def family(self) -> Family:
        return self.variant.family

    def __str__(self) -> str:
        return f"{self.scheme}/{self.variant.name}"


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """Without the hidden files that editors and macOS leave."""
    visible = (path for path in sorted(folder.glob("[!.]*")) if path.is_file())
    return [path for path in visible if path.suffix in suffixes or not suffixes]
