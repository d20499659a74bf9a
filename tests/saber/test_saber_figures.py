"""Simulated cycles are exact, so the published ones guard ours."""

import pytest

KILOCYCLES = {
    "lightsaber": (397, 534, 567),
    "saber": (734, 918, 962),
    "firesaber": (1131, 1357, 1424),
}


def test_dilithium_kernels(measured):
    kernels = measured("sim-m3", "dilithium2", "nussbaumer", kernels=True)
    for name, limit in {"ct0": 87_971, "cs": 41_672, "matvec": 269_007}.items():
        assert kernels[name].cycles.max <= limit, name


@pytest.mark.parametrize("scheme", KILOCYCLES)
def test_saber(measured, scheme):
    records = measured("sim-m3", scheme, "nussbaumer")
    for operation, limit in zip(("keygen", "encaps", "decaps"), KILOCYCLES[scheme], strict=True):
        cycles = records[operation].cycles
        assert cycles.min == cycles.max <= 1000 * limit, operation
