"""Saber on a simulated ATmega1284P, with its 16 KiB."""

import json

import pytest

QUICK = [("lightsaber", "ntt"), ("lightsaber", "toom")]
IMAGES = pytest.mark.parametrize(
    ("scheme", "variant"),
    [
        pytest.param(scheme, variant, marks=() if (scheme, variant) in QUICK else pytest.mark.full)
        for scheme in ("lightsaber", "saber", "firesaber")
        for variant in ("ref", "ntt", "toom")
    ],
)


def statuses(pqmcu, command, scheme, variant, *flags):
    done = pqmcu(command, "-p", "sim-avr", scheme, "--variant", variant, "--json", *flags)
    return {outcome["status"] for outcome in json.loads(done.stdout)}


@IMAGES
def test_every_check_fits_and_passes(pqmcu, scheme, variant):
    assert statuses(pqmcu, "test", scheme, variant) == {"ok"}


@IMAGES
def test_constant_time(pqmcu, tmp_path, scheme, variant):
    assert statuses(pqmcu, "ct", scheme, variant, "--results", tmp_path) == {"ok"}


@pytest.mark.full
@IMAGES
def test_vectors(pqmcu, vectors, scheme, variant):
    file = vectors / f"kat/{scheme}.rsp"
    assert statuses(pqmcu, "vectors", scheme, variant, "--file", file, "--sample", 4) == {"ok"}
