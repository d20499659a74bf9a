"""`pqmcu test` and the published vectors, for every variant on the host and both Cortex-M cores.

A quick run takes one scheme for each variant and platform, in rotation, and a sample of its cases.
"""

import itertools
import json

import pytest

from mupq import catalog, platforms
from mupq.families.dilithium.parameters import PARAMETERS

PLATFORMS = ("sim-m3", "sim-m4", "host")


def images(quick):
    turn = itertools.count()
    for platform in map(platforms.load, PLATFORMS):
        for variant in catalog.load().variants:
            # Portable code runs under the sanitizers, and on the first simulator.
            repeats = quick and platform.name == "sim-m4" and variant.supports("host")
            if variant.supports(platform.core) and not repeats:
                one = variant.schemes[next(turn) % len(variant.schemes)]
                for scheme in [one] if quick else variant.schemes:
                    marks = () if quick else pytest.mark.full
                    name = f"{platform.name}-{scheme}-{variant.name}-{'quick' if quick else 'all'}"
                    yield pytest.param(
                        platform.name, scheme, variant.name, quick, marks=marks, id=name
                    )


EVERY_IMAGE = pytest.mark.parametrize(
    ("platform", "scheme", "variant", "quick"), [*images(quick=True), *images(quick=False)]
)


def file_flags(vectors, scheme):
    files = [vectors / f"kat/{scheme}.rsp"]
    if scheme.startswith("ml-dsa"):
        files += vectors.glob("acvp/ML-DSA-*/prompt.json*")
        files += vectors.glob("acvp/ML-DSA-*/internalProjection.json*")
    return [word for file in files for word in ("--file", file)]


def statuses(pqmcu, *words):
    """Checks that nothing failed. The command exits with 1 also when nothing fitted."""
    done = pqmcu(*words, "--json", status=None)
    assert done.stdout, done.stderr
    outcomes = json.loads(done.stdout)
    assert outcomes and [each for each in outcomes if each["status"] == "failed"] == []
    return {each["status"] for each in outcomes}


@EVERY_IMAGE
def test_checks(pqmcu, platform, scheme, variant, quick):
    flags = [] if quick else ["--thorough"]
    assert "ok" in statuses(pqmcu, "test", "-p", platform, scheme, "--variant", variant, *flags)


@EVERY_IMAGE
def test_vectors(pqmcu, vectors, platform, scheme, variant, quick):
    flags = [*file_flags(vectors, scheme), *(["--sample", 3] if quick else [])]
    found = statuses(pqmcu, "vectors", "-p", platform, scheme, "--variant", variant, *flags)
    assert found <= {"ok", "does-not-fit"}


@pytest.mark.parametrize("scheme", PARAMETERS)
def test_the_reference_passes_every_case(pqmcu, vectors, scheme):
    flags = file_flags(vectors, scheme)
    assert statuses(pqmcu, "vectors", "-p", "host", scheme, "--variant", "ref", *flags) == {"ok"}
