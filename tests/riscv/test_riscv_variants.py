"""The variants on the RTL. It runs a million or two cycles a second, so quick runs take samples."""

import json

import pytest

from mupq.device import connect
from mupq.families.dilithium import inputs
from mupq.families.falcon.parameters import PARAMETERS as FALCON
from mupq.measure.target import Target
from mupq.paper.document import PUBLISHED
from tests.host.test_every_variant import file_flags
from tests.matrix import LEVELS

TABLE_4 = PUBLISHED["riscv"]["table4"]
GOAL = 0.75


def full(*values):
    return pytest.param(*values, marks=pytest.mark.full)


@pytest.fixture
def statuses(pqmcu):
    def run(command, scheme, variant, *flags):
        done = pqmcu(command, "-p", "sim-riscv", scheme, "--variant", variant, "--json", *flags)
        return {outcome["status"] for outcome in json.loads(done.stdout)}

    return run


def checks(*names):
    return [word for name in names for word in ("--check", name)]


@pytest.mark.parametrize(
    ("scheme", "variant", "flags"),
    [
        ("dilithium2", "accel", checks("kernels", "known-answer", "stack-is-wiped")),
        ("falcon-512", "accel", []),
        *(full(scheme, "accel", []) for scheme in (*LEVELS[0], "falcon-1024")),
        full("dilithium2", "accel-keccak", checks("kernels", "known-answer")),
        full("ml-dsa-44", "ref", checks("kernels")),
        full("ml-kem-512", "ref", checks("kernels", "known-answer")),
        full("falcon-512", "ref", []),
    ],
)
def test_checks(statuses, scheme, variant, flags):
    assert statuses("test", scheme, variant, *flags) - {"skipped"} == {"ok"}


@pytest.mark.parametrize(
    ("scheme", "variant", "sample"),
    [
        ("ml-dsa-65", "accel", 1),
        ("falcon-512", "accel", 4),
        *(full(scheme, "accel", 10) for scheme in (*LEVELS[0], *FALCON)),
        full("dilithium3", "accel-keccak", 1),
        full("falcon-1024", "ref", 3),
    ],
)
def test_vectors(statuses, vectors, scheme, variant, sample):
    flags = file_flags(vectors, scheme)
    assert statuses("vectors", scheme, variant, *flags, "--sample", sample) == {"ok"}


@pytest.mark.parametrize(
    "scheme", ["dilithium2", "falcon-512", *map(full, ("dilithium3", "dilithium5", "falcon-1024"))]
)
def test_accel_is_well_under_the_paper(measured, scheme):
    records = measured("sim-riscv", scheme, "accel").values()
    for record, published in zip(records, TABLE_4[scheme]["accelerated"], strict=True):
        assert record.cycles.mean <= GOAL * published


@pytest.mark.parametrize(
    ("scheme", "variant"),
    [
        ("dilithium2", "accel"),
        full("ml-dsa-65", "accel"),
        full("ml-dsa-87", "accel"),
        full("ml-dsa-44", "accel-keccak"),
    ],
)
def test_constant_time(statuses, tmp_path, scheme, variant):
    assert statuses("ct", scheme, variant, "--results", tmp_path) == {"ok"}


def test_accel_is_right_on_a_bus_that_stalls(open_api):
    target = Target.named("sim-riscv", "dilithium2", "accel")
    reference = open_api("host", target.scheme, "ref")
    keys, message = reference.keygen(inputs.seed(0)), inputs.message(0)
    pk, sk = keys.value
    signature = reference.sign(sk, message).value
    with connect(target.image, arguments=["--chip", "cv32e40p-stalling"]) as device:
        api = target.suite.attach(device)
        assert api.keygen(inputs.seed(0)).value == (pk, sk)
        assert api.sign(sk, message).value == signature
        assert api.verify(pk, message, signature).value
        assert api.kernel("keccak", (bytes(200),)).cost.cycles > 250


def test_accel_keccak_makes_the_keys_of_ref(open_api):
    api, reference = (
        open_api(platform, "ml-dsa-44", variant)
        for platform, variant in (("sim-riscv", "accel-keccak"), ("host", "ref"))
    )
    assert api.keygen(inputs.seed(0)).value == reference.keygen(inputs.seed(0)).value
