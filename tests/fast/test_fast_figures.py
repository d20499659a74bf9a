"""`fast` keeps its lead over the best public code on the Cortex-M3 and M4."""

import pytest

from mupq.report import peers

OPERATIONS = ("keygen", "sign", "verify")
LEVELS = {"dilithium2": "ml-dsa-44", "dilithium3": "ml-dsa-65", "dilithium5": "ml-dsa-87"}
SCHEMES = {"m3asmspeed": LEVELS, "m4f": {level: level for level in LEVELS.values()}}

# The fastest public code with its own Keccak, and the scheme that it is compared with.
PEERS = {
    (peer.platform, scheme): [peer.kilocycles[level][each] for each in OPERATIONS]
    for peer in peers.load().all
    for scheme, level in SCHEMES.get(peer.name, {}).items()
}
SHARES = {"sim-m3": (0.80, 0.70, 0.80), "sim-m4": (0.85, 0.85, 0.85)}
# The peers' figures stay as they are, though the cautious rules would raise them too.
CAUTIOUS_SHARES = {"sim-m3": (0.92, 0.85, 0.92), "sim-m4": (0.96, 0.95, 0.96)}
(ARTIFACT,) = (peer for peer in peers.load().all if peer.name == "m3asmspeed")
QUICK = [("sim-m3", "dilithium2")]


def assert_within(records, cycles, shares):
    for operation, kilocycles, share in zip(OPERATIONS, cycles, shares, strict=True):
        assert records[operation].cycles.mean <= share * 1000 * kilocycles, operation


@pytest.mark.parametrize(
    ("platform", "scheme"),
    [pytest.param(*key, marks=[] if key in QUICK else pytest.mark.full) for key in PEERS],
)
def test_whole_operations(measured, platform, scheme):
    records = measured(platform, scheme, "fast")
    assert_within(records, PEERS[platform, scheme], SHARES[platform])
    for operation in ("keygen", "verify") if scheme in LEVELS else ():
        limit = ARTIFACT.ram_bytes(LEVELS[scheme], operation)
        assert records[operation].stack_bytes <= limit, operation


@pytest.mark.full
@pytest.mark.parametrize(("platform", "scheme"), PEERS)
def test_under_cautious_timing(measured, platform, scheme):
    records = measured(platform + "-cautious", scheme, "fast")
    assert_within(records, PEERS[platform, scheme], CAUTIOUS_SHARES[platform])


def test_m3_kernels(measured):
    records = measured("sim-m3", "dilithium2", "fast", kernels=True)
    for kernel, limit in {"keccak": 8800, "ntt": 12000, "intt": 13500, "matvec": 150000}.items():
        assert records[kernel].cycles.max <= limit, kernel
