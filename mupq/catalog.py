"""The families, their schemes and their variants, found by their manifests."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mupq import foreign, manifest
from mupq.errors import ManifestError, UsageError, unknown
from mupq.manifest import Entry, Manifest
from mupq.paths import ROOT, workspace
from mupq.platforms import CORES

VARIANT_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")
_OPTION = re.compile(r"[A-Za-z_]\w*=[\w.+*/()-]+", re.ASCII)
_WHOLE_VARIANT_KEYS = ("summary", "paper", "schemes", "cores")
_PER_CORE_KEYS = ("constant_time", "options", "firmware", "entry_points")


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
    """For a drop-in whose folder has the name of another variant."""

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

    def value(self, key: str, core: str) -> str:
        """What the manifest, or else the family, says for this core."""
        entry = self.manifest.find(key, core) or self.family.manifest.find(key, core)
        return entry.value if entry else ""

    def supports(self, core: str) -> bool:
        return bool({"all", core} & set(self.manifest.get("cores").split()))

    def constant_time(self, core: str) -> bool | None:
        """What it claims, not what was checked. None if it says nothing, as a drop-in does."""
        return {"yes": True, "no": False}.get(self.value("constant_time", core))

    def locate(self, folder: str) -> Path | None:
        """The folder that a word of a seam names. mk/variant.mk looks in the same places."""
        bases = [ROOT] if folder.startswith("common/") else [self.path.parent, self.family.path]
        return next((base / folder for base in bases if (base / folder).is_dir()), None)


@dataclass(frozen=True)
class Implementation:
    scheme: str
    variant: Variant

    @property
    def family(self) -> Family:
        return self.variant.family

    def __str__(self) -> str:
        return f"{self.scheme}/{self.variant.name}"


@dataclass(frozen=True)
class Catalog:
    families: tuple[Family, ...]
    variants: tuple[Variant, ...]

    @property
    def schemes(self) -> tuple[str, ...]:
        return tuple(scheme for family in self.families for scheme in family.schemes)

    @property
    def implementations(self) -> tuple[Implementation, ...]:
        return tuple(
            Implementation(scheme, variant)
            for scheme in self.schemes
            for variant in self.variants
            if scheme in variant.schemes
        )

    def find(self, scheme: str, variant: str) -> Implementation:
        if scheme not in self.schemes:
            raise UsageError(unknown("scheme", scheme, self.schemes))
        by_name = {each.name: each for each in self.variants if scheme in each.schemes}
        if variant not in by_name:
            raise UsageError(unknown(f"variant of {scheme}", variant, by_name))
        return Implementation(scheme, by_name[variant])


def load(extra: Sequence[Path] = ()) -> Catalog:
    """Each of `extra` is a tree with crypto_sign/ or crypto_kem/, or one variant's folder."""
    paths = sorted(ROOT.glob("crypto_*/*/family.mk"), key=lambda path: path.parent.name)
    families = {path.parent.name: Family(manifest.read(path)) for path in paths}
    places = dict.fromkeys([ROOT, workspace(), *(place.resolve() for place in extra)])
    variants: list[Variant] = []
    for place in places:
        if place != ROOT and (place / "mk/firmware.mk").exists():
            raise UsageError(
                f"{place} is a checkout of pqmcu, but this pqmcu has its sources in {ROOT}. "
                "Run `make setup` there and use its .venv/bin/pqmcu, or work in another folder"
            )
        folders = list(_folders(place, families))
        if not folders and (place != workspace() or place in map(Path.resolve, extra)):
            raise UsageError(
                f"{place} holds no variant. Name a folder with variant.mk or api.h, or a tree "
                "with crypto_sign/<scheme>/<implementation>/api.h"
            )
        for folder in folders:
            if all(folder != known.path for known in variants):
                variants.append(_variant(folder, families, variants))
    order = list(families.values())
    variants.sort(key=lambda variant: order.index(variant.family))
    return Catalog(tuple(order), tuple(variants))


def _folders(place: Path, families: Mapping[str, Family]) -> Iterator[Path]:
    def is_variant(folder: Path) -> bool:
        if family := families.get(folder.parent.name):
            if family.has_reference and (folder / "variant.mk").is_file():
                return True
            # Drop-ins share the folder if a scheme has the family's name, as saber does.
            if family.name not in family.schemes or folder.name == "core":
                return False
        return (folder / "api.h").is_file() and folder.parent.parent.name in foreign.KINDS

    if is_variant(place):
        yield place
    for tree in foreign.TREES:
        for folder in sorted((place / tree).glob("crypto_*/*/*/")):
            if is_variant(folder) and not foreign.is_for_other_processors(folder):
                yield folder


def _variant(folder: Path, families: dict[str, Family], known: list[Variant]) -> Variant:
    """A drop-in of a new scheme adds a family."""
    if (folder / "variant.mk").is_file() and folder.parent.name in families:
        variant = Variant(families[folder.parent.name], manifest.read(folder / "variant.mk"))
        _check(variant)
    else:
        scheme = folder.parent.name
        family = next((f for f in families.values() if scheme in f.schemes), None)
        family = family or families.setdefault(scheme, Family(foreign.family_manifest(folder)))
        variant = Variant(family, foreign.variant_manifest(folder))
        if _twin(variant, known):
            variant = replace(variant, alias=f"{folder.parents[2].name}-{folder.name}")
    if twin := _twin(variant, known):
        raise ManifestError(f"{variant.path}: {twin.path} has that name already")
    return variant


def _twin(variant: Variant, known: list[Variant]) -> Variant | None:
    """A name becomes part of C symbols, where - is spelled _."""
    for other in known:
        same_name = other.name.replace("-", "_") == variant.name.replace("-", "_")
        if same_name and set(other.schemes) & set(variant.schemes):
            return other
    return None


def _check(variant: Variant) -> None:
    if not VARIANT_NAME.fullmatch(variant.name):
        raise ManifestError(f"{variant.path}: a variant's name takes letters, digits, - and _")
    variant.manifest.require("cores")
    for entry in variant.manifest.entries:
        _check_key(variant.family, entry)
        _check_value(variant, entry)


def _check_key(family: Family, entry: Entry) -> None:
    key, _, core = entry.key.partition(".")
    keys = (*_WHOLE_VARIANT_KEYS, *family.seams, *_PER_CORE_KEYS)
    if key not in keys:
        raise entry.error(unknown("key", key, keys))
    if core and key in _WHOLE_VARIANT_KEYS:
        raise entry.error(f"'{key}' has no per-core form")
    if core and core not in CORES:
        raise entry.error(unknown("core", core, CORES))


def _check_value(variant: Variant, entry: Entry) -> None:
    key = entry.key.partition(".")[0]
    if key == "cores":
        entry.check_choices("core", ("all", *CORES))
    elif key == "schemes":
        entry.check_choices("scheme", variant.family.schemes)
    elif key == "constant_time" and entry.value not in ("yes", "no"):
        raise entry.error(unknown("answer", entry.value, ("yes", "no")))
    elif key == "firmware":
        folders = (path.name for path in (ROOT / "firmware").iterdir() if path.is_dir())
        entry.check_choices("folder of firmware/", sorted(folders))
    elif key == "options":
        for word in entry.value.split():
            if not _OPTION.fullmatch(word):
                raise entry.error(f"an option is NAME=VALUE with no spaces, not '{word}'")
    elif key in variant.family.seams:
        for word in entry.value.split():
            if variant.locate(word) is None:
                raise entry.error(unknown(f"{key} folder", word, _folders_in_use(variant, key)))


def _folders_in_use(variant: Variant, seam: str) -> list[str]:
    """What the family's variants choose for a seam, and this variant's own folders."""
    paths = [variant.family.manifest.path, *variant.family.path.glob("*/variant.mk")]
    entries = (entry for path in paths for entry in manifest.read(path).entries)
    words = {w for e in entries if e.key.partition(".")[0] == seam for w in e.value.split()}
    own = {f"{variant.name}/{path.name}" for path in variant.path.iterdir() if path.is_dir()}
    return sorted(word for word in words | own if variant.locate(word))
