"""Turns the manifests of one image into flat lists of sources, macros and flags."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from mupq.base.paths import ROOT
from mupq.catalog import Implementation, Variant, aliases, foreign
from mupq.catalog.variants import files_in
from mupq.platforms import cores

ENTRY_POINTS = "keypair sign open enc dec"
STEMS = {
    "keygen": ("keypair",),
    "sign": ("sign",),
    "verify": ("verify", "open"),
    "encaps": ("enc",),
    "decaps": ("dec",),
}
"""How the names of each operation's entry points start."""
DETACHED = {"sign": "signature", "open": "verify"}
COMPILED = (".c", ".S")


@dataclass(frozen=True)
class Recipe:
    prefix: str
    folders: list[Path]
    sources: list[Path]
    macros: list[str]
    """NAME=VALUE, for config.h."""
    entry_points: list[str]
    operations: dict[str, list[str]]
    """The entry points of each by itself. Like the benchmarks, they take the detached forms."""
    code_flags: str = ""
    """Which shape the code, and so are recorded."""
    other_flags: str = ""

    def config_h(self, implementation: Implementation) -> str:
        title = (
            f"/* {implementation.scheme}, {implementation.variant.name}: written by the build. */"
        )
        macros = (f"PQMCU_PREFIX={self.prefix}", *self.macros)
        return "\n".join([title, *(f"#define {each.replace('=', ' ', 1)}" for each in macros), ""])


def of(implementation: Implementation, core: str, their_common: bool = False) -> Recipe:
    scheme, variant = implementation.scheme, implementation.variant
    prefix = re.sub(r"\W", "_", f"pqmcu_{scheme}_{variant.name}_", flags=re.ASCII)
    folders = variant.folders(core)
    sources = [path for folder in folders for path in files_in(folder, *COMPILED)]
    names = (variant.value("entry_points", core) or ENTRY_POINTS).split()
    entry_points = [prefix + name for name in names]
    timed = [DETACHED.get(name, name) for name in names] if variant.has_own_operations else names
    operations = {
        operation: found
        for operation, stems in STEMS.items()
        if (found := [prefix + name for name in timed if name.startswith(stems)])
    }
    recipe = Recipe(prefix, folders, sources, [], entry_points, operations)
    if variant.is_drop_in:
        recipe = _with_their_common(recipe, variant.path) if their_common else recipe
        return _as_in_pqm4(_with_nist_operations(recipe, variant, variant.path), variant, core)
    macros = [f"PQMCU_SCHEME_{scheme.upper().replace('-', '_')}=1"]
    recipe = replace(recipe, macros=macros + variant.value("options", core).split())
    if variant.has_own_operations:
        return recipe
    return _with_nist_operations(recipe, variant, variant.family.path / "core")


def _with_their_common(recipe: Recipe, folder: Path) -> Recipe:
    """Of our common/ only the headers remain, which the server's operations need."""
    theirs = [foreign.tree(folder) / name for name in foreign.COMMON]
    return replace(
        recipe,
        folders=[ROOT / aliases.PQM4_SYSTEM, *theirs, ROOT / "common", folder],
        sources=[*foreign.common_sources(folder), *files_in(folder, *COMPILED)],
    )


def _with_nist_operations(recipe: Recipe, variant: Variant, folder: Path) -> Recipe:
    """Tells firmware/drop-in what the folder's api.h declares."""
    api = _text(folder / "api.h")

    def declares(name: str) -> bool:
        return bool(re.search(rf"\b[A-Z0-9_]*{name}\b", api))

    def has(name: str) -> bool:
        return declares(name) and any(name in _text(path) for path in files_in(folder, ".c"))

    detached = variant.family.manifest.get("drop_in_detached") == "yes"
    facts = {
        "KEM": variant.family.kind == "crypto_kem",
        "CONTEXTS": declares("crypto_sign_open_ctx"),
        "DETACHED_CONTEXTS": has("crypto_sign_signature_ctx") and has("crypto_sign_verify_ctx"),
        "DETACHED": detached and declares("crypto_sign_verify"),
    }
    namespace = re.search(r"(PQCLEAN_[A-Z0-9_]*)CRYPTO_PUBLICKEYBYTES", api)
    return replace(
        recipe,
        macros=recipe.macros + [f"DROP_IN_{name}={int(value)}" for name, value in facts.items()],
        other_flags=f"-DMUPQ_NAMESPACE={namespace[1] if namespace else ''}",
    )


def _as_in_pqm4(recipe: Recipe, variant: Variant, core: str) -> Recipe:
    """Of a config.mk we take the compiler flags: its link script is for pqm4's boards. The folder's
    warnings are not ours to mend."""
    config = "\n".join(map(_text, variant.path.glob("config.mk")))
    framework = [f"-DPQ{each.upper()}" for each in cores.load(core).lineage if each in ("m3", "m4")]
    footprint = ROOT / "firmware/optional/drop_in_footprint.c"
    return replace(
        recipe,
        sources=[*recipe.sources, *files_in(variant.path, ".s"), footprint],
        code_flags=" ".join(re.findall(r"^[^#\n]*CP*FLAGS *\+= *([^#\n]*)", config, re.MULTILINE)),
        other_flags=" ".join([recipe.other_flags, "-w", "-DMUPQ", *framework[:1]]),
    )


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")
