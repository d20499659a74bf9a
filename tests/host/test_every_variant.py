"""`pqmcu test` and the published vectors, for every variant on the host and the Cortex-M cores.

A quick run takes one image of each variant, and a sample of its cases.
"""

import json

import pytest

from mupq import catalog, platforms
from mupq.families.dilithium.parameters import PARAMETERS
from mupq.measure import checking
from mupq.measure.target import Target
from tests.matrix import covering, levels

PLATFORMS = ("host", "sim-m3", "sim-m4", "sim-m0plus")
SHIPPED = ("fast", "tiny")
LEVEL_5 = PARAMETERS["dilithium5"], PARAMETERS["ml-dsa-87"]


def quick_images():
    """Each variant once, portable ones under the sanitizers. Those that people ship run on both
    cores, and cover the higher levels."""
    yield from (("sim-m3", "ml-dsa-87", "fast"), ("sim-m4", "ml-dsa-65", "tiny"))
    yield from (("sim-m4", "ml-dsa-44", "fast"), ("sim-m3", "ml-dsa-44", "tiny"))
    yield from (("sim-m4", "ml-kem-768", "fast"), ("sim-m0plus", "ml-kem-768", "tiny"))
    for variant in catalog.load().variants:
        able = [name for name in ("host", "sim-m3") if variant.supports(platforms.load(name).core)]
        if able and variant.name not in SHIPPED:
            usual = "dilithium2" if variant.manifest.get("paper") else "ml-dsa-44"
            yield able[0], usual if usual in variant.schemes else variant.schemes[0], variant.name


def images():
    for each in quick_images():
        yield pytest.param(*each, True, id="-".join([*each, "quick"]))
    for each in covering(*PLATFORMS):
        yield pytest.param(*each, False, marks=pytest.mark.full, id="-".join([*each, "all"]))


EVERY_IMAGE = pytest.mark.parametrize(("platform", "scheme", "variant", "quick"), list(images()))


def file_flags(vectors, scheme):
    files = [vectors / f"kat/{scheme}.rsp"]
    if scheme.startswith("ml-"):
        files += vectors.glob(f"acvp/{scheme[:6].upper()}-*/prompt.json*")
        files += vectors.glob(f"acvp/{scheme[:6].upper()}-*/internalProjection.json*")
    return [word for file in files for word in ("--file", file)]


def outcomes(pqmcu, command, platform, scheme, *words):
    """Level 5 fills the M3, and the ATmega1284P is small, so some forms of signing find no room.
    All else must fit."""
    found = json.loads(pqmcu(command, "-p", platform, scheme, *words, "--json").stdout)
    if platform != "sim-avr" and (platform, PARAMETERS.get(scheme) in LEVEL_5) != ("sim-m3", True):
        assert [each for each in found if each["status"] == "does-not-fit"] == []
    return found


def statuses(*arguments):
    return {each["status"] for each in outcomes(*arguments)}


def excuses(platform, scheme, quick):
    """The only reasons for which a check may be skipped."""
    reasons = {
        "it runs with --thorough": quick,
        "this platform does not show its stack": platform == "host",
        "round 3.1 has no pre-hash form": scheme.startswith("dilithium"),
        "c t0 cannot reach its bound at this level": scheme not in ("dilithium2", "ml-dsa-44"),
    }
    return {reason for reason, applies in reasons.items() if applies}


def passed_checks(pqmcu, platform, scheme, variant, *flags):
    """Every check must run, and may be skipped only with an excuse."""
    checks = list(checking.checks_of(Target.named(platform, scheme, variant)))
    if "guards" in checks and "--thorough" not in flags:  # it builds a second image
        checks.remove("guards")
        flags = (*flags, *(f"--check={name}" for name in checks))
    found = outcomes(pqmcu, "test", platform, scheme, "--variant", variant, *flags)
    assert [each["name"] for each in found] == checks
    skipped = {each["detail"] for each in found if each["status"] == "skipped"}
    assert skipped <= excuses(platform, scheme, "--thorough" not in flags)
    return {each["name"] for each in found if each["status"] == "ok"}


def is_thorough(platform, scheme, variant):
    """At the lowest level, and at ML-DSA's next, which rounds otherwise, if the variant brings
    kernels for that."""
    target = Target.named(platform, scheme, variant)
    chosen = target.implementation.variant
    rounds = scheme in PARAMETERS and chosen.value("kernels", target.platform.core)
    return scheme in levels(chosen)[: 2 if rounds else 1]


@EVERY_IMAGE
def test_checks(pqmcu, platform, scheme, variant, quick):
    if quick and scheme in PARAMETERS and variant not in (*SHIPPED, "ref"):
        # The other checks are mostly of the core, which these share with those.
        flags = "--variant", variant, "--check=kernels", "--check=known-answer", "--check=verify"
        assert statuses(pqmcu, "test", platform, scheme, *flags) == {"ok"}
        return
    flags = ["--thorough"] if not quick and is_thorough(platform, scheme, variant) else []
    passed = passed_checks(pqmcu, platform, scheme, variant, *flags)
    assert passed >= set(Target.named(platform, scheme, variant).suite.self_checks)
    assert passed >= {"keygen", "sign"} or scheme not in PARAMETERS


@EVERY_IMAGE
def test_vectors(pqmcu, vectors, platform, scheme, variant, quick):
    flags = file_flags(vectors, scheme)
    flags += ["--sample", 3] if quick else [] if variant in SHIPPED else ["--sample", 12]
    found = outcomes(pqmcu, "vectors", platform, scheme, "--variant", variant, *flags)
    assert {each["status"] for each in found} <= {"ok", "does-not-fit"}
    passed = {each["name"].partition(": ")[0] for each in found if each["status"] == "ok"}
    assert passed == set(map(str, file_flags(vectors, scheme)[1::2])), "a case of each file"


@pytest.mark.parametrize("scheme", [*PARAMETERS, "ml-kem-512", "ml-kem-768", "ml-kem-1024"])
def test_the_reference_passes_every_case(pqmcu, vectors, scheme):
    flags = file_flags(vectors, scheme)
    found = outcomes(pqmcu, "vectors", "host", scheme, "--variant", "ref", *flags)
    assert {each["status"] for each in found} == {"ok"}
