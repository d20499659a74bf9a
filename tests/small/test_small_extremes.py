"""The ring of `small` at the ends of its ranges, against the NTT's definition."""

import random
from itertools import product

import numpy as np
import pytest

from mupq.families.dilithium.roots import N, Q
from tests.extremes import corners, ntt
from tests.thumb import Library

FAMILY = "crypto_sign/dilithium"
BOTH_FORMS = pytest.mark.parametrize("form", ["", "_public"])


@pytest.fixture(scope="module")
def ring(tmp_path_factory):
    return Library(
        tmp_path_factory.mktemp("ring"),
        [f"{FAMILY}/small/ring", f"{FAMILY}/small/armv7m"],
        defines=["PQMCU_SCHEME_ML_DSA_44 1"],
        includes=[f"{FAMILY}/core", "common"],
    )


def packed(values):
    return bytearray(np.array(values, "<i4").tobytes())


def unpacked(buffer):
    return np.frombuffer(buffer, "<i4").astype(np.int64)


@BOTH_FORMS
def test_products(ring, form):
    """Among the operands are those that reduce to the most, and lose the most to a shift."""
    rng = random.Random(1)
    xs = [0, 1, 2**30, 2**30 - 2**22 - 1, 2**30 - 2**22, 2**30 - 2**23 + 2**22 - 129]
    ws = [0, 1, 2**22 - 1, 2**22, 2**22 - 4096 - 65, Q - 1]
    edges = product(*([*each, *(-n for n in each)] for each in (xs, ws, [Q - 1])))
    drawn = [
        (rng.randint(-(2**30), 2**30), rng.randint(1 - Q, Q - 1), rng.randint(1 - Q, Q - 1))
        for _ in range(1000)
    ]
    for x, w, y in [*edges, *drawn]:
        result = (ring.call("ring_times" + form, x, w, y) + 2**31) % 2**32 - 2**31
        assert abs(result) < Q and (result - x * w - y) % Q == 0, (x, w, y)


@BOTH_FORMS
def test_ntt_in_place_and_into_another_polynomial(ring, form):
    for x in corners(-(2**19), 2**19):
        same, other = packed(x), bytearray(4 * N)
        ring.call("ring_ntt" + form, other, bytes(same))
        ring.call("ring_ntt" + form, same, same)
        assert same == other and abs(unpacked(same)).max() <= 2**30
        assert (unpacked(same) % Q == ntt(x)).all()


@BOTH_FORMS
def test_intt(ring, form):
    for x in corners(1 - 8 * Q, 8 * Q - 1):
        ring.call("ring_intt" + form, result := packed(x))
        assert abs(unpacked(result)).max() < Q and (ntt(unpacked(result)) == x % Q).all()
