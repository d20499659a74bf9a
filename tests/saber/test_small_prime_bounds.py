"""The worst cases of the NTTs over small primes, on models of their macros.

Each modular step is checked on its whole range, and the ranges are then carried through the layers.
"""

import re

import numpy as np
import pytest

from mupq.paths import ROOT

AVR = ROOT / "crypto_kem/saber/ntt/avr"
SABER_PRIMES = {3329: 1, 7681: 2}
WORDS = np.arange(2**16, dtype=np.int32)


# The Cortex-M3: common/small-ntt/small_ntt_define.h.


def allowed_error(q):
    return (2**15 // q - 1) * 2**16


@pytest.mark.parametrize("q", [257, 769, *SABER_PRIMES])
def test_m3_recovers_every_residue_from_its_fraction(q):
    """The steps are monotonic, so the two largest errors stand for all between them."""
    residues = np.arange(-(q // 2), q // 2 + 1, dtype=np.int64)
    for fraction in (
        (residues << 32) // q - allowed_error(q),
        -((-residues << 32) // q) + allowed_error(q),
    ):
        assert abs(fraction).max() < 2**31
        assert (((fraction >> 16) + 2**15 // q) * q >> 16 == residues).all()


@pytest.mark.parametrize("q", [769, *SABER_PRIMES])
def test_m3_layers_stay_within_that_error(q):
    transformed = 2**12 + 7 * (q // 2)
    total = 4 * 2 * transformed * (q // 2)
    inverse = (2**3 + 4) * (q // 2)
    assert total < 2**31
    assert max(transformed / 2, total / q, inverse / 2) <= allowed_error(q)


def test_m3_fermat_layers_stay_within_that_error():
    forward = 4 * (1 + 2**4) * (1 + 2**6) * (1 + 2**7) + 4 * 128
    inverse = 2 * 128 * 128 * 2 * (1 + 2**4) * (1 + 2**2) + 4 * 128
    assert max(forward, inverse) / 2 <= allowed_error(257)


# The AVR: ntt_avr.S.


def avr_products(q, table):
    """The least and the greatest result of `multiply`, over all words and a table's twiddles."""
    text = (AVR / "ntt_avr_twiddles.h").read_text().split(f"table {table}{SABER_PRIMES[q]}\n")[1]
    numbers = [int(number) for number in re.findall(r"\d+", text.split("table")[0])]
    least = most = 0
    for w0, w1 in zip(numbers[::2], numbers[1::2], strict=True):
        x = (WORDS & 255) * w0 + (WORDS >> 8) * w1
        product = (x >> 8) - (x & 255) * (q >> 8)
        assert not ((product * 256 - WORDS * w0) % q).any()
        least, most = min(least, int(product.min())), max(most, int(product.max()))
    return least, most


def avr_reduced(q):
    reduced = WORDS - ((WORDS >> 8) * (2**16 // q) >> 8) * q
    assert reduced.min() >= 0 and reduced.max() < 1.7 * q
    return int(reduced.max())


@pytest.mark.parametrize("q", SABER_PRIMES)
def test_avr_forward_layers_never_wrap(q):
    least, most = avr_products(q, "forward")
    spread = max(-least, most)

    def layer(span):
        assert span[0] - spread >= 0 and span[1] + spread < 2**16
        return span[0] - spread, span[1] + spread

    middle = (2**15 + q // 2) // q * q
    span = layer((middle - 2**12, middle + 2**12))
    assert 2 * q >= 2**12
    for recentred in ("", "ab", "a") if q > 4096 else ("", "", ""):
        a, b = ((3 * q, 3 * q + avr_reduced(q)) if x in recentred else span for x in "ab")
        layer(b)
        span = layer(layer(a))


@pytest.mark.parametrize("q", SABER_PRIMES)
def test_avr_products_and_inverse_layers_never_wrap(q):
    reduced = avr_reduced(q)
    held = max(2 * reduced, 3 * q)
    for table in ("inverse", "zetas"):
        least, most = avr_products(q, table)
        assert -q <= least and most <= 2 * q
    assert held <= 3.4 * q and held + 4 * q < 2**16

    two_products = 2 * (2**16 - 1) * reduced
    assert two_products < 2**31
    assert 255 * (q >> 8) * 257 // 256 + 1 <= 2 * q
    assert (two_products >> 16) + reduced + 2 * q < 2**16
