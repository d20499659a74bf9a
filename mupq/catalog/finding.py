"""Finds the families and variants in the source tree, the workspace and any further folders."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mupq.base import manifest
from mupq.base.errors import ManifestError, UsageError, refuse_unknown, unknown
from mupq.base.paths import ROOT, workspace
from mupq.catalog import foreign, validation
from mupq.catalog.variants import Family, Implementation, Variant


@dataclass(frozen=True)
class Catalog:
    families: tuple[Family, ...]
    variants: tuple[Variant, ...]
    unusable: Mapping[Path, ManifestError]
    """By folder. Each stops only those who ask for it."""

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
        refuse_unknown("scheme", [scheme], self.schemes)
        by_name = {each.name: each for each in self.variants if scheme in each.schemes}
        if variant not in by_name:
            self.refuse_unusable(variant, [scheme])
            raise UsageError(unknown(f"variant of {scheme}", variant, by_name))
        return Implementation(scheme, by_name[variant])

    def refuse_unusable(self, name: str, schemes: Sequence[str] = ()) -> None:
        """Raises what is wrong with a folder of that name that would serve one of the schemes."""
        owners = {f.name for f in self.families if set(f.schemes) & set(schemes)} | set(schemes)
        for folder, problem in self.unusable.items():
            if folder.name == name and (folder.parent.name in owners or not schemes):
                raise problem

    def notes(self, chosen: Iterable[Variant], all_wanted: bool) -> list[str]:
        """What the user should know before these variants run."""
        left_out = [f"Left out: {problem}" for problem in self.unusable.values() if all_wanted]
        each_once = {variant.path: variant for variant in chosen}.values()
        return left_out + [f"Warning: {w}" for one in each_once for w in validation.warnings(one)]


def load(extra: Sequence[Path] = ()) -> Catalog:
    """Each of `extra` is a tree with crypto_sign/ or crypto_kem/, or one variant's folder."""
    families = _own_families()
    named = [place.resolve() for place in extra]
    folders: list[Path] = []
    for place in dict.fromkeys([ROOT, workspace(), *named]):
        if place != ROOT and (place / "mk/firmware.mk").exists():
            raise UsageError(
                f"{place} is a checkout of pqmcu, but this pqmcu has its sources in {ROOT}. "
                "Run `make setup` there and use its .venv/bin/pqmcu, or work in another folder"
            )
        found = list(_folders(place, families))
        if not found and place in named:
            raise UsageError(
                f"{place} holds no variant. Name a folder with variant.mk or api.h, or a tree "
                "with crypto_sign/<scheme>/<implementation>/api.h"
            )
        folders += found
    variants: list[Variant] = []
    unusable = {}
    for folder in dict.fromkeys(folders):
        try:
            variants.append(_variant(folder, families, variants))
        except ManifestError as problem:
            unusable[folder] = problem
    order = list(families.values())
    variants.sort(key=lambda variant: order.index(variant.family))
    return Catalog(tuple(order), tuple(variants), unusable)


def at(folder: Path, scheme: str, name: str) -> Implementation:
    """The variant in that folder, wherever it lies and whatever others are called."""
    families = _own_families()
    family = next((each for each in families.values() if scheme in each.schemes), None)
    if (folder / "api.h").is_file() and not (folder / "variant.mk").is_file():
        family = family or Family(foreign.family_manifest(folder))
        return Implementation(scheme, Variant(family, foreign.variant_manifest(folder), name))
    if family is None:
        raise UsageError(unknown("scheme", scheme, load().schemes))
    variant = Variant(family, manifest.read(folder / "variant.mk"), name)
    validation.check(variant)
    return Implementation(scheme, variant)


def _own_families() -> dict[str, Family]:
    paths = sorted(ROOT.glob("crypto_*/*/family.mk"), key=lambda path: path.parent.name)
    return {path.parent.name: Family(manifest.read(path)) for path in paths}


def _folders(place: Path, families: Mapping[str, Family]) -> Iterator[Path]:
    def is_variant(folder: Path) -> bool:
        if family := families.get(folder.parent.name):
            if os.path.lexists(folder / "variant.mk"):
                return True
            # Drop-ins share the folder if a scheme has the family's name, as saber does.
            if family.name not in family.schemes or folder.name == "core":
                return False
        return os.path.lexists(folder / "api.h") and folder.parent.parent.name in foreign.KINDS

    if is_variant(place):
        yield place
    for tree in foreign.TREES:
        for folder in sorted((place / tree).glob("crypto_*/*/[!.]*/")):
            if is_variant(folder) and not foreign.is_for_other_processors(folder):
                yield folder


def _variant(folder: Path, families: dict[str, Family], known: list[Variant]) -> Variant:
    """A drop-in of a new scheme adds a family."""
    family = families.get(folder.parent.name)
    if family and family.has_reference and os.path.lexists(folder / "variant.mk"):
        variant = Variant(family, manifest.read(folder / "variant.mk"))
        validation.check(variant)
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
