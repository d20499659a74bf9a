"""Which images the slow tests run: enough to reach all the code, and none that adds nothing.

A variant's code depends on its folders and on the level. Round 3.1 and FIPS 204 differ only in the
core, which every variant shares, so each level needs only one of the two.
"""

from mupq import catalog, platforms
from mupq.base.paths import ROOT

VARIANTS = [each for each in catalog.load().variants if not each.is_drop_in]
LEVELS = ("ml-dsa-44", "dilithium3", "ml-dsa-87"), ("dilithium2", "ml-dsa-65", "dilithium5")


def levels(variant):
    """A scheme for each level, the cheapest first. The papers' variants start with round 3.1."""
    if not {*LEVELS[0], *LEVELS[1]} <= set(variant.schemes):
        return list(variant.schemes)
    return list(LEVELS[bool(variant.manifest.get("paper")) and variant.name != "ref"])


def own_code(variant, core):
    """Its folders but the permutation's, which has tests of its own, and its options."""
    folders = (f for f in variant.folders(core) if not f.is_relative_to(ROOT / "common/keccak"))
    return *folders, variant.value("options", core)


def covering(*names):
    """(platform, scheme, variant): a variant's code at every level on the first of the platforms
    that has it, and at the lowest level on the others."""
    seen = set()
    for platform in map(platforms.load, names):
        for variant in (each for each in VARIANTS if each.supports(platform.core)):
            code = own_code(variant, platform.core)
            schemes = levels(variant)[: 1 if code in seen else None]
            seen.add(code)
            yield from ((platform.name, scheme, variant.name) for scheme in schemes)


def distinct(*names):
    """(platform, scheme, variant): each variant's code once, at the lowest level. Every family's
    `ref` is on every platform, so that none is without an image."""
    seen = set()
    for platform in map(platforms.load, names):
        for variant in (each for each in VARIANTS if each.supports(platform.core)):
            code = own_code(variant, platform.core)
            if code not in seen or variant.name == "ref":
                standard = [each for each in variant.schemes if each.startswith("ml-")]
                yield platform.name, (standard or variant.schemes)[0], variant.name
            seen.add(code)
