"""The Cortex-M kernels of `fast` and `tiny` on inputs that honest keys and hashes never give."""

import random
import struct

import numpy as np
import pytest

from mupq.families.dilithium.parameters import PARAMETERS
from mupq.families.dilithium.roots import N, Q
from mupq.prove.dilithium_rings import EXPONENTS, POWERS
from tests.thumb import RAM, Library

FAMILY = "crypto_sign/dilithium/"
NTT = np.array([[POWERS[e * j % (2 * N)] for j in range(N)] for e in EXPONENTS])


def build(factory, folders, scheme="ml-dsa-44", core="m3", options=()):
    return Library(
        factory.mktemp("fast"),
        ["common/keccak/armv7m", *(FAMILY + folder for folder in folders)],
        core,
        defines=[f"PQMCU_SCHEME_{scheme.upper().replace('-', '_')} 1", *options],
        includes=[
            "common",
            FAMILY + "core",
            FAMILY + "core/flow-stream",
            FAMILY + "core/challenge-sparse",
            FAMILY + "arch/armv7m/fractions",
        ],
    )


def words(values):
    return bytearray(np.array(values, "<i4").tobytes())


def values(buffer):
    return np.frombuffer(buffer, "<i4").astype(np.int64)


def pack(fields, bits):
    number = sum(int(field) % 2**bits << bits * n for n, field in enumerate(fields))
    return number.to_bytes(len(fields) * bits // 8, "little")


@pytest.fixture(scope="module", params=["m3", "m4"])
def ring(request, tmp_path_factory):
    folders = [
        "arch/armv7m/fractions",
        f"arch/armv7m/fractions-{request.param}",
        "arch/armv7m/sampling",
        "tiny/accumulate",
    ]
    return build(tmp_path_factory, folders, core=request.param)


def corners(low, high):
    rng = np.random.default_rng(1)
    waves = [np.zeros(N), *(np.arange(N) >> bit & 1 for bit in range(8)), rng.integers(0, 2, N)]
    return [np.where(wave == end, high, low) for wave in waves for end in (0, 1)]


def test_products_through_the_transforms(ring):
    for y, a in zip(corners(-(2**19), 2**19), corners(Q - 1, 1)[::-1], strict=True):
        y_hat, product = words(y), words(a)
        ring.call("ring_ntt", y_hat, y_hat)
        ring.call("ring_multiply", product, bytes(y_hat), 0, N)
        assert abs(values(product)).max() < Q
        # As far out as the inverse transform must take them.
        product = words(values(product) + np.sign(y) * 7 * Q)
        ring.call("ring_intt", product)
        assert values(product).min() >= 0 and values(product).max() < Q
        assert (NTT @ values(product) % Q == NTT @ (y % Q) % Q * a % Q).all()


def test_packed_rows_gather_what_ring_multiply_gives(ring):
    rng = np.random.default_rng(2)
    row, expected = bytearray(3 * N), np.zeros(N, np.int64)
    for y in corners(-(2**19), 2**19):
        a, y_hat = rng.choice([2**22 - Q, -1, 0, 1, 2**22 - 1, 1234567], N), words(y)
        ring.call("ring_ntt", y_hat, y_hat)
        ring.call("row_add_products", row, bytes(words(a)), bytes(y_hat), N)
        product = words(a % Q)
        ring.call("ring_multiply", product, bytes(y_hat), 0, N)
        expected += values(product)
        got = [int.from_bytes(row[3 * n : 3 * n + 3], "little", signed=True) for n in range(N)]
        assert ((np.array(got) - expected) % Q == 0).all()


@pytest.fixture(scope="module", params=[1, 7])
def sampler(request, tmp_path_factory):
    options = [f"SAMPLER_UNROLL {request.param}"]
    return build(tmp_path_factory, ["arch/armv7m/sampling"], options=options)


@pytest.mark.parametrize("seed", range(8))
def test_sampler_at_the_edges_of_q(sampler, seed):
    rng = random.Random(seed)
    edges = [0, 2**22 - 1, 2**22, Q - 1, Q, Q + 1, 2**23 - 1]
    candidates = [rng.choice([*edges, rng.randrange(Q)]) for _ in range(56)]
    block = pack([x | rng.getrandbits(1) << 23 for x in candidates], 24)
    state = bytearray(200)
    sampler.call("keccak_xor_bytes", state, 0, block, len(block))
    for first in range(7):
        room, out = rng.randrange(1, 60), RAM + 0x8000
        expected, group = [], first
        while group < 7 and len(expected) < room:
            expected += [x for x in candidates[8 * group : 8 * group + 8] if x < Q]
            group += 1
        cursor = bytearray(struct.pack("<I", out))
        assert sampler.call("sample_groups", cursor, bytes(state), out + 4 * room, first) == group
        got = values(sampler.cpu.mem_read(out, struct.unpack("<I", cursor)[0] - out))
        assert got.tolist() == [x - Q * (x >= 2**22) for x in expected]


def challenges(tau):
    """Runs of one sign make every lane as full as it can be. Then all ways to fill the groups."""
    rng = random.Random(tau)
    for positions in (range(tau), range(N - tau, N), rng.sample(range(N), tau)):
        for positive in (0, tau, *range(tau // 2, tau // 2 + 6)):
            yield bytes([*positions, positive])


def times(c, p):
    extended, (*positions, positive) = np.concatenate([-p, p]), c
    return sum(extended[N - k :][:N] * (1 if t < positive else -1) for t, k in enumerate(positions))


def operands(low, high):
    rng = np.random.default_rng(3)
    return [np.full(N, low), np.full(N, high), rng.integers(low, high + 1, N)]


@pytest.fixture(
    params=["ml-dsa-65", "ml-dsa-87", pytest.param("ml-dsa-44", marks=pytest.mark.full)]
)
def scheme(request):
    return request.param


@pytest.mark.parametrize("unroll", [16, pytest.param(8, marks=pytest.mark.full)])
def test_sums_of_windows(tmp_path_factory, scheme, unroll):
    p, options = PARAMETERS[scheme], [f"WINDOW_UNROLL {unroll}"]
    library = build(tmp_path_factory, ["arch/armv7m/windows"], scheme, options=options)
    key, out, small = RAM + 0x8000, bytearray(4 * N), bytearray(4 * (N + 64))
    for s, t0 in zip(operands(-p.eta, p.eta), operands(1 - 2**12, 2**12), strict=True):
        library.call("challenge_prepare_small", small, pack(p.eta - s, (2 * p.eta).bit_length()))
        library.cpu.mem_write(key, pack(2**12 - t0, 13))
        for c in challenges(p.tau):
            library.call("challenge_times_small", out, c, bytes(small))
            assert (values(out) == times(c, s)).all()
            library.call("challenge_times_wide", out, c, struct.pack("<I", key))
            assert (values(out) == times(c, t0)).all()


def test_sums_of_rotations(tmp_path_factory, scheme):
    library, p = build(tmp_path_factory, ["core/challenge-sparse"], scheme), PARAMETERS[scheme]
    wide = {"challenge_times": (-(2**12), 2**12), "challenge_times_public": (0, 2**10 - 1)}
    for c in challenges(p.tau):
        for s in operands(-p.eta, p.eta):
            out, packed = bytearray(4 * N), pack(p.eta - s, (2 * p.eta).bit_length())
            library.call("challenge_times_packed_small", out, c, packed)
            assert (values(out) == times(c, s)).all()
        for name, limits in wide.items():
            for t in operands(*limits):
                out = words(t)
                library.call(name, out, c)
                assert (values(out) == times(c, t)).all()
