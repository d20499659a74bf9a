"""The ranges that the two AVR rings state, checked on their machine code.

Where a macro takes 24 bits, the full run tries every input. The schedules are then held to those
ranges layer by layer, and the ends of each range of ring.h run on the simulated chip.
"""

import re
from fractions import Fraction

import numpy as np
import pytest

from mupq.base.paths import ROOT
from mupq.families.dilithium.roots import N, Q, centred, root
from tests.avr.lanes import Lanes, routines
from tests.extremes import corners, ntt

FAMILY = ROOT / "crypto_sign/dilithium"
FAST, STACK = FAMILY / "arch/avr/three-bytes", FAMILY / "stack/avr"
TOP, CHUNK = 2**24, 2**16
EDGES = np.array([x + d for x in (2, Q, 2**23, 3 * Q // 2, 2 * Q, TOP - 3) for d in range(-2, 3)])
FULL = pytest.mark.full


def compiled(avr_program, *flags):
    folders = FAST, STACK, FAMILY / "core", FAMILY / "arch/avr/rounding"
    more = [*flags, *(f"-I{each}" for each in folders), *(ROOT / "tests/avr/probes").glob("*.S")]
    more.append(FAMILY / "arch/avr/rounding/avr_encode.S")
    return routines(avr_program("static void body(void) {}", more=more).elf)


@pytest.fixture(scope="module")
def code(avr_program):
    return compiled(avr_program)


def every(count, stride=1):
    """All of range(count) in chunks, or one in `stride` of those and the last."""
    for first in {*range(0, count, CHUNK * stride), (count - 1) // CHUNK * CHUNK}:
        yield np.arange(first, min(first + CHUNK, count))


def expect(got, wanted, low, high):
    assert not ((got - wanted) % Q).any()
    assert low <= got.min() and got.max() < high


def stored_twiddles():
    """Each is (w, its nine bytes as a number), where w has the sign that was stored."""
    rows = re.findall(r"\.byte (.*)", (FAST / "avr_twiddles.h").read_text())
    for m, row in enumerate(rows, 1):
        *data, negated = (int(each, 0) for each in row.split(","))
        yield -root(m) if negated else root(m), bytes(data)


def multiples(data):
    return [int.from_bytes(data[at : at + 3], "little") for at in (0, 3, 6)]


def test_no_twiddle_can_overflow_its_sum():
    for w, data in stored_twiddles():
        assert multiples(data) == [(w << 8 * byte) % Q for byte in range(3)]
        largest = 255 * sum(multiples(data))
        assert largest < 2**32 and 2**23 + (largest >> 23) * 8191 < 3 * Q // 2


@pytest.mark.parametrize("exhaustive", [False, pytest.param(True, marks=FULL)])
def test_multiplication_by_each_twiddle(code, exhaustive):
    ends = np.array([0, 1, 127, 128, 254, 255])
    corner = (ends[:, None, None] << 16 | ends[:, None] << 8 | ends).ravel()
    twiddles = sorted(stored_twiddles(), key=lambda each: -sum(multiples(each[1])))
    for rank, (w, data) in enumerate(twiddles):
        w0, w1, w2 = multiples(data)
        for y in every(TOP) if exhaustive else every(TOP, 16) if rank == 0 else [corner]:
            lanes = Lanes(r20_3=y, r2_3=w0, r5_3=w1, r8_3=w2).run(code["probe_multiply"])
            expect(lanes.word(16, 3), y * w, 0, 3 * Q // 2)


def test_the_fold_of_every_upper_half(code):
    for low in (0, 1, 255, 256, 0x1FF, 0x200, 0xFF00, 0xFFFF):
        x = np.arange(2**16) << 16 | low
        got = Lanes(r16_4=x).run(code["probe_fold"]).word(16, 3)
        assert (got == x % 2**23 + (x >> 23) * 8191).all()


@pytest.mark.parametrize("stride", [16, pytest.param(1, marks=FULL)])
def test_the_last_scaling(code, stride):
    for x in every(TOP, stride):
        expect(Lanes(r16_3=x).run(code["probe_unscale"]).word(17, 3), x * pow(N, -1, Q), 0, Q)


@pytest.mark.parametrize("stride", [64, pytest.param(1, marks=FULL)])
@pytest.mark.parametrize(
    ("name", "sign", "a_below", "b_below", "below"),
    [
        ("add_wrapping", 1, TOP, 2 * Q + 1, TOP),
        ("subtract_wrapping", -1, TOP, 2 * Q + 1, TOP),
        ("subtract_wrapping", -1, 2 * Q, 2 * Q, 2 * Q),
        ("add_below_2q", 1, 2 * Q, 2 * Q, 2 * Q),
    ],
)
def test_sums_keep_their_range(code, stride, name, sign, a_below, b_below, below):
    """The forward butterfly is the first two after a product, and the inverse is the others. Each
    takes any input of its layer to the same range, so that holds for all eight."""
    for b in EDGES[b_below > EDGES]:
        for a in every(a_below, stride):
            got = Lanes(r20_3=a, r24_3=b).run(code["probe_" + name]).word(20, 3)
            expect(got, a + sign * b, 0, below)


@pytest.mark.parametrize("stride", [16, pytest.param(1, marks=FULL)])
def test_products_of_two_variables(code, stride):
    for b in EDGES[:: stride // 2 + 1]:
        for a in every(Q, stride):
            lanes = Lanes(r20_3=a, r4_3=b).run(code["probe_long_product"])
            assert (
                lanes.word(16, 4) + (lanes.word(7, 1) << 24) + (lanes.word(2, 2) << 32) == a * b
            ).all()
    for low in (1, TOP + 2 * Q):  # the product's lower half and the row's sum together
        for upper in every(2**23, stride):
            lanes = Lanes(r16_4=low, r7_1=upper, r2_2=upper >> 8)
            got = lanes.run(code["probe_add_upper_bytes"]).word(16, 4)
            expect(got, low + (upper << 24), 1, 2**31)


@pytest.mark.parametrize("stride", [16, pytest.param(1, marks=FULL)])
def test_barretts_multiplication(code, stride):
    """The quotient's error is that of the stored one, at most 2^30 / 2^33, and three floors."""
    table = re.findall(r"\.long (.*), (.*)", (STACK / "avr_barrett_twiddles.h").read_text())
    table = [(int(w), int(quotient)) for w, quotient in table]
    assert [w for w, _ in table[1:]] == [centred(root(m)) for m in range(1, N)]
    assert all(abs(Fraction(w << 32, Q) - quotient) <= Fraction(1, 2) for w, quotient in table)
    high = np.arange(-(2**14), 2**14)
    for w, quotient in table[::stride]:
        for low in (0, 1, 0x7FFF, 0x8000, 0xFFFF):
            x = high << 16 | low
            got = Lanes(r16_4=x, r2_4=w, r20_4=quotient).run(code["probe_barrett"]).word(6, 4, True)
            upper, lower = quotient >> 16, quotient & 0xFFFF
            estimate = high * upper + (low * upper >> 16) + (high * lower >> 16)
            assert (got == x * w - estimate * Q).all()
            expect(got, x * w, -Q // 8, 25 * Q // 8)


@pytest.mark.parametrize(("scheme", "count"), [("ML_DSA_44", 44), ("ML_DSA_65", 16)])
def test_decompose_over_all_of_z_q(avr_program, scheme, count):
    decompose, alpha = (
        compiled(avr_program, "-DPQMCU_SCHEME_" + scheme)["probe_decompose"],
        Q // count,
    )
    for r in every(Q):
        low = alpha // 2 - (alpha // 2 - r) % alpha
        wraps = r - low == Q - 1
        lanes = Lanes(r18_3=r).run(decompose)
        assert (lanes.word(24, 1) == np.where(wraps, 0, (r - low) // alpha)).all()
        assert (lanes.word(18, 3, True) - (alpha // 2 - 1) == low - wraps).all()


def test_montgomerys_multiplication(code):
    a, b = np.random.default_rng(1).integers((0, -(2**30)), (Q, 2**30), (CHUNK, 2)).T
    for x, y in (a, b), (Q - 1, b), (a, 2**30), (a, -(2**30)):
        got = Lanes(r16_4=x, r20_4=y).run(code["probe_montgomery"]).word(6, 4, True)
        expect(got, x * y % Q * pow(2, -32, Q), 1 - Q, Q)


def test_the_schedules_of_the_32_bit_ring():
    """The layers, in the order of the source, on the worst case."""
    source = (STACK / "avr_ring.S").read_text()
    product = Fraction(25 * Q, 8)
    assert 2**19 + 8 * product <= 2**30
    bound = 8 * Q
    inverse = source[source.index("FUNCTION(ring_intt)") : source.index("FUNCTION(ring_multiply)")]
    for step in re.findall(r"(?<=, )\d+(?=[,\n])|barrett", inverse):
        bound = max(2 * bound, product) if step != "barrett" else product
        assert bound <= 2**30
    assert 32 * Q < bound < 64 * Q


SERVE = """
#include "ring.h"
static void body(void) {
    static ntt_poly b;
    static poly a;
    for (;;) {
        uint8_t request = hal_read();
        receive(&a, sizeof a);
        if (request == 'i') {
            ring_intt(&a);
        } else {
            ring_ntt(&b, &a);
            receive(&a, sizeof a);
            ring_multiply(a.c, &b, 0, N);
        }
        send(&a, sizeof a);
    }
}"""


@pytest.mark.parametrize(
    ("folder", "width", "factor", "sums", "out"),
    [(FAST, 3, 1, Q, (0, Q)), (STACK, 4, 2**32, 8 * Q, (1 - 64 * Q, 64 * Q))],
    ids=["fast", "stack"],
)
def test_extreme_inputs_on_the_chip(avr_program, folder, width, factor, sums, out):
    folders = folder, FAMILY / "core", FAMILY / "core/flow-stream", ROOT / "common/keccak/avr"
    folders += (FAMILY / "arch/avr/rotations",)
    more = [*(f"-I{each}" for each in folders), *folder.glob("*.[cS]")]
    program = avr_program(SERVE, more=[*more, "-ffunction-sections", "-Wl,--gc-sections"])

    def ask(letter, requests):
        def packed(*polys):
            return np.array(polys, "<i4").view(np.uint8).reshape(-1, 4)[:, :width].tobytes()

        data = program.run(input=b"".join(letter + packed(*each) for each in requests)).stdout
        words = (data[at : at + width] for at in range(0, len(data), width))
        return np.reshape([int.from_bytes(x, "little", signed=True) for x in words], (-1, N))

    pairs = list(zip(corners(-(2**19), 2**19), corners(0, Q - 1)[::-1], strict=True))
    for (y, a), got in zip(pairs, ask(b"p", pairs), strict=True):
        expect(got, ntt(y) * a % Q * pow(factor, -1, Q), 1 - Q, Q)
    inputs = corners(1 - sums, sums - 1)
    for x, got in zip(inputs, ask(b"i", [[x] for x in inputs]), strict=True):
        expect(got, got, *out)
        assert (ntt(got) == x * (factor % Q) % Q).all()
