"""Every AVR variant: its vectors, checks, constant time, and the cycles and RAM that it promises.

The simulator is slow, so a quick run takes each variant and each parameter set about once.
"""

from itertools import product

import pytest

from mupq.device import connect
from mupq.families.dilithium import avr_routines
from mupq.families.dilithium.parameters import PARAMETERS
from mupq.measure.target import Target
from mupq.paper.document import PUBLISHED
from tests.host.test_every_variant import file_flags, passed_checks, statuses
from tests.matrix import covering

FULL = pytest.mark.full
CONSTANT_TIME = ("stack-barrett", "stack", "fast", "tiny")
TESTED_APART = ("ref", "small")  # the first does not fit, and tests/small has the second
OPERATIONS = ("keygen", "sign", "verify")
EVERY_IMAGE = pytest.mark.parametrize(
    ("scheme", "variant"),
    [
        (scheme, variant)
        for platform, scheme, variant in covering("host", "sim-avr")
        if platform == "sim-avr"
        and (scheme.startswith("ml-kem") or (scheme in PARAMETERS and variant not in TESTED_APART))
    ],
)


def cases(everything, *quick):
    return [pytest.param(*each, marks=() if each in quick else FULL) for each in everything]


@pytest.mark.parametrize(
    ("platform", "scheme", "variant"),
    [("sim-avr-xmem", "dilithium2", "stack"), ("sim-avr", "ml-kem-768", "tiny")],
)
def test_a_known_answer(pqmcu, vectors, platform, scheme, variant):
    flags = ["--variant", variant, "--file", vectors / f"kat/{scheme}.rsp", "--sample", 1]
    assert statuses(pqmcu, "vectors", platform, scheme, *flags) == {"ok"}


@FULL
@EVERY_IMAGE
def test_vectors(pqmcu, vectors, scheme, variant):
    """ML-KEM is quick enough for all its cases."""
    flags = ["--variant", variant, *file_flags(vectors, scheme)]
    flags += [] if scheme.startswith("ml-kem") and variant != "ref" else ["--sample", 4]
    assert statuses(pqmcu, "vectors", "sim-avr-xmem", scheme, *flags) == {"ok"}


@FULL
def test_a_long_message_is_streamed(open_api):
    api, reference = open_api("sim-avr", "ml-dsa-65", "fast"), open_api("host", "ml-dsa-65", "ref")
    pk, sk = reference.keygen(bytes(32)).value
    message = bytes(range(256)) * 32
    verdict = api.verify(pk, message, reference.sign(sk, message).value)
    assert (verdict.value, verdict.form) == (True, "streamed")


def test_the_checks_that_the_assembly_decides(pqmcu):
    names = "kernels", "known-answer", "rounding", "norms", "making-hints", "stack-is-wiped"
    flags = [word for name in names for word in ("--check", name)]
    assert statuses(pqmcu, "test", "sim-avr", "ml-dsa-44", "--variant", "fast", *flags) == {"ok"}


@FULL
@EVERY_IMAGE
def test_checks(pqmcu, scheme, variant):
    passed = passed_checks(pqmcu, "sim-avr", scheme, variant)
    assert "rounding" in passed and ("known-answer" in passed or PARAMETERS[scheme].k > 4)


@FULL
@pytest.mark.parametrize("scheme", ["ml-dsa-44", "ml-dsa-65"])
def test_the_thorough_checks_of_the_assembly(pqmcu, scheme):
    assert "rounding-everywhere" in passed_checks(
        pqmcu, "sim-avr-xmem", scheme, "fast", "--thorough"
    )


@pytest.mark.parametrize(
    ("platform", "scheme", "variant", "opt"),
    cases(
        [
            *product(["sim-avr"], ["ml-dsa-44"], CONSTANT_TIME, ("speed", "size")),
            *product(["sim-avr-xmem"], ["ml-dsa-65"], ("stack", "fast"), ["speed"]),
            *product(["sim-avr"], ["ml-kem-768"], ("fast", "tiny"), ("speed", "size")),
        ],
        ("sim-avr", "ml-kem-768", "fast", "speed"),
    ),
)
def test_constant_time(pqmcu, tmp_path, platform, scheme, variant, opt):
    flags = ["--variant", variant, "-o", opt, "--results", tmp_path]
    assert "clean" in pqmcu("ct", "-p", platform, scheme, *flags).stdout


@FULL
def test_the_librarys_long_products_are_caught(pqmcu, tmp_path):
    flags = ["--variant", "stack-ref", "--results", tmp_path, "--json"]
    assert "mul" in pqmcu("ct", "-p", "sim-avr", "ml-dsa-44", *flags, status=1).stdout


def test_no_multiplication_is_slower_than_the_papers():
    with connect(Target.named("sim-avr", "dilithium2", "stack").image) as device:
        for name, published in PUBLISHED["barrett"]["table6"].items():
            timing = avr_routines.time(device, name)
            assert 0 < timing.least == timing.most <= published


@pytest.mark.parametrize(
    ("scheme", "variant", "most"),
    [
        ("dilithium2", "stack", {"ntt": 189_000, "intt": 227_000}),
        ("ml-dsa-44", "fast", {"ntt": 116_000, "intt": 126_000, "keccak": 59_000}),
    ],
)
def test_kernel_cycles(measured, scheme, variant, most):
    records = measured("sim-avr", scheme, variant, kernels=True)
    assert all(records[kernel].cycles.max <= cycles for kernel, cycles in most.items())


@pytest.mark.parametrize(
    ("scheme", "millions"),
    [
        ("ml-dsa-44", (8.4, 34, 8.5)),
        pytest.param("dilithium3", (14.6, 76, 14.4), marks=FULL),
        pytest.param("dilithium5", (24.8, 104, 24.9), marks=FULL),
    ],
)
def test_fast_on_a_true_atmega1284p(measured, scheme, millions):
    records = measured("sim-avr", scheme, "fast")
    for operation, most in zip(OPERATIONS, millions, strict=True):
        assert records[operation].cycles.mean <= most * 1e6
        assert records[operation].form is None or (scheme, operation) == ("dilithium5", "sign")


@FULL
@pytest.mark.parametrize("scheme", ["dilithium2", "dilithium3", "dilithium5"])
def test_stack_is_within_table_10(measured, scheme):
    row = PUBLISHED["barrett"]["table10"][scheme]["Stack (ASM)"]
    records = measured("sim-avr-xmem", scheme, "stack")
    for index, operation in enumerate(OPERATIONS):
        record = records[operation]
        assert record.cycles.mean < 1000 * row["kilocycles"][index] * (record.attempts or 1)
        assert record.working_bytes <= row["stack"][index]


def test_tiny_verifies_on_an_arduino_mega(open_api):
    api = open_api("sim-avr-mega", "ml-dsa-44", "tiny")
    reference = open_api("host", "ml-dsa-44", "ref")
    pk, sk = reference.keygen(bytes(32)).value
    signature = reference.sign(sk, b"message").value
    assert api.verify_in_ram(pk, b"message", signature).value
    assert not api.verify_in_ram(pk, b"massage", signature).value
