"""The units stay within the paper's hardware, as Yosys counts it."""

import pytest

from mupq.paper import synthesis
from mupq.paper.synthesis import DESIGNS

pytestmark = pytest.mark.full


def test_the_ntt_unit():
    unit = synthesis.fpga(DESIGNS["ntt-unit"])
    assert 0 < unit.dsps <= 7
    assert 0 < unit.brams <= 6
    assert 0 < unit.luts <= 2000


def test_the_keccak_unit():
    plain, keccak = (synthesis.fpga(DESIGNS[f"{name}-registers"]) for name in ("plain", "keccak"))
    assert 32 * 32 <= keccak.flip_flops - plain.flip_flops <= 1100
    assert keccak.brams == keccak.dsps == 0
