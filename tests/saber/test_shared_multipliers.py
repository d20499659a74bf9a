"""common/nussbaumer and common/small-ntt, as compiled for the M3, against exact products."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.thumb import Library

N = 256
ROOTS = {257: 27, 769: 7, 3329: 17, 7681: 198}
SEEDS = st.integers(0, 2**32)


def negacyclic(a, b):
    """Right modulo 2^64, and so exact where it fits."""
    full = np.append(np.convolve(np.int64(a), np.int64(b)), 0)
    return full[:N] - full[N:]


def words(values):
    return np.int32(values).tobytes()


def draw(seed, bound, count):
    """Half of the time, all at the bounds."""
    random = np.random.default_rng(seed)
    if seed % 2:
        return random.choice([-bound, bound], (count, N))
    return random.integers(-bound, bound + 1, (count, N))


@pytest.fixture(scope="module")
def nussbaumers(tmp_path_factory):
    portable = ["common/nussbaumer"]
    return [
        Library(tmp_path_factory.mktemp("nussbaumer"), folders, includes=["common"])
        for folders in (portable, ["common/nussbaumer/armv7m", *portable])
    ]


def nussbaumer(library, pairs):
    """The sum of the products, and the last matrix, vector and sum on the way there."""
    vector, matrix, total, out = (bytearray(b"\x5a" * 4 * n) for n in (512, 896, 896, N))
    for index, (a, b) in enumerate(pairs):
        library.call("nussbaumer_transform", vector, words(a))
        library.call("nussbaumer_prepare", matrix, words(b))
        product = "nussbaumer_accumulate" if index else "nussbaumer_multiply"
        library.call(product, total, bytes(matrix), bytes(vector))
    stages = bytes(matrix), bytes(vector), bytes(total)
    library.call("nussbaumer_finish", out, total)
    return np.frombuffer(out, np.int32), stages


@settings(max_examples=30)
@given(seed=SEEDS, count=st.integers(1, 4), bound=st.sampled_from([5, 2**12, 2**31 - 1]))
def test_nussbaumer_is_right_in_24_bits_for_any_words(nussbaumers, seed, count, bound):
    pairs = list(zip(draw(seed, bound, count), draw(seed + 2, bound, count), strict=True))
    expected = (sum(negacyclic(a, b) for a, b in pairs) + 2**23) % 2**24 - 2**23
    (portable, its_stages), (assembly, stages) = (nussbaumer(each, pairs) for each in nussbaumers)
    assert list(portable) == list(expected) == list(assembly)
    assert stages == its_stages


@pytest.mark.parametrize(
    ("true", "got"), [(2**23 - 1, 2**23 - 1), (-(2**23), -(2**23)), (2**23, -(2**23))]
)
def test_nussbaumer_is_exact_up_to_2_to_the_23_and_no_further(nussbaumers, true, got):
    one = [1] + [0] * (N - 1)
    for library in nussbaumers:
        assert list(nussbaumer(library, [([true] * N, one)])[0]) == [got] * N


@pytest.mark.parametrize("sign", [1, -1])
def test_nussbaumer_gives_the_largest_c_t0(nussbaumers, sign):
    tau = 60
    c, t0 = [sign] * tau + [0] * (N - tau), [2**12] * N
    for library in nussbaumers:
        product, _ = nussbaumer(library, [(t0, c)])
        assert list(product) == list(negacyclic(c, t0))
        assert product[-1] == sign * tau * 2**12


@pytest.fixture(scope="module")
def small_ntt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small-ntt")
    lines = [
        f"define_small_ntt {q}, {root}, forward{q}, narrow{q}, inverse{q}\n"
        for q, root in ROOTS.items()
    ]
    (folder / "primes.S").write_text("".join(['#include "small_ntt_define.h"\n', *lines]))
    return Library(folder, [folder, "common/small-ntt"], includes=["common"])


@pytest.mark.parametrize("q", ROOTS)
@settings(max_examples=20)
@given(seed=SEEDS)
def test_small_ntt_gives_the_centred_product(small_ntt, q, seed):
    bound, count = (4, 1) if q == 257 else (2**12, 4)
    pairs = list(zip(draw(seed, bound, count), draw(seed + 2, bound, count), strict=True))
    transformed, factor, total = bytearray(4 * N), bytearray(3 * N), bytearray(b"\x5a" * 4 * N)
    for index, (a, b) in enumerate(pairs):
        small_ntt.call(f"forward{q}", transformed, words(b))
        small_ntt.call(f"narrow{q}", factor, bytes(transformed))
        assert abs(np.frombuffer(factor, np.int16)).max() <= q // 2
        small_ntt.call(f"forward{q}", transformed, words(a))
        reach = q // 2 if q == 257 else bound + 7 * (q // 2)
        assert abs(np.frombuffer(transformed, np.int32)).max() <= reach
        product = "small_ntt_accumulate" if index else "small_ntt_multiply"
        small_ntt.call(product, total, bytes(transformed), bytes(factor))
    small_ntt.call(f"inverse{q}", total)
    expected = (sum(negacyclic(a, b) for a, b in pairs) + q // 2) % q - q // 2
    assert list(np.frombuffer(total, np.int32)) == list(expected)


@pytest.mark.parametrize("q", ROOTS)
@settings(max_examples=10)
@given(seed=SEEDS)
def test_the_small_inverse_takes_the_largest_sums(small_ntt, q, seed):
    """No real operands reach these, so they go in directly, beside their small residues."""
    largest = 2 * 128 * 128 if q == 257 else 8 * (2**12 + 7 * (q // 2)) * (q // 2)
    (sums,) = draw(seed, largest, 1)
    large, small = bytearray(words(sums)), bytearray(words(sums % q))
    small_ntt.call(f"inverse{q}", large)
    small_ntt.call(f"inverse{q}", small)
    assert large == small
