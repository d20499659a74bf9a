"""Rounding and packing (FIPS 204, sections 7.1 and 7.4), as round.h, encode.h and poly.h state."""

from collections.abc import Iterator
from functools import partial

from mupq.families.dilithium.model import D, decompose, high_count, power2round, use_hint
from mupq.families.dilithium.parameters import PARAMETERS, N, Q
from mupq.prove.bits.fields import ODD
from mupq.prove.bits.terms import choose, equal, total
from mupq.prove.bits.trial import Trial, claim
from mupq.prove.claims import Claim
from mupq.prove.program import Program
from mupq.prove.thumb import Value

WORD = 32


def below(x: Value, bound: int) -> Value:
    return (x > -bound) & (x < bound)


class Kernels:
    def __init__(self, program: Program) -> None:
        self.p = p = PARAMETERS[program.scheme]
        bound, is_canonical, packs_rows, self.s1_start = program.constants(
            "row.h",
            *("RING_INTT_BOUND", "defined RING_INTT_IS_CANONICAL", "FLOW_PACKS_ROWS"),
            "SK_S1(0)",
        )
        self.transformed = (0, Q - 1) if is_canonical else (1 - bound, bound - 1)
        """The range of the inverse transform."""
        self.row_bits = 24 if packs_rows else WORD
        self.small_bits = (2 * p.eta).bit_length()
        self.w1_bits = (high_count(p) - 1).bit_length()

    def poly(
        self, trial: Trial, low: int, high: int, writable: bool = False
    ) -> tuple[list[Value], int]:
        """Its coefficients, and its address."""
        coefficients = trial.unknowns(N, low, high)
        return coefficients, trial.place(coefficients, WORD, writable=writable)

    def tagged(self, trial: Trial, w0: list[Value], is_zero: list[Value]) -> int:
        tagged = [2 * x + tag for x, tag in zip(w0, is_zero, strict=True)]
        return trial.place(tagged, self.row_bits, writable=True)

    # round.h

    def add_small(self, trial: Trial) -> None:
        t, at = self.poly(trial, *self.transformed, writable=True)
        s2 = trial.unknowns(N, -self.p.eta, self.p.eta)
        trial.call(
            "round_add_small", at, trial.place([self.p.eta - x for x in s2], self.small_bits, ODD)
        )
        trial.expect_fields("t", at, WORD, [(x + y) % Q for x, y in zip(t, s2, strict=True)], True)

    def commit(self, trial: Trial) -> None:
        (w, at), low = (
            self.poly(trial, *self.transformed, True),
            trial.space(N * self.row_bits // 8),
        )
        trial.call("round_commit", low, at)
        parts = [decompose(self.p, x) for x in w]
        trial.expect_fields("w1", at, self.w1_bits, [w1 for w1, _ in parts])
        trial.expect_fields(
            "low", low, self.row_bits, [2 * w0 + (w1 < 1) for w1, w0 in parts], True
        )

    def low_fits(self, trial: Trial) -> None:
        p = self.p
        w0, tags = trial.unknowns(N, -p.gamma2, p.gamma2), trial.unknowns(N, 0, 1)
        low, (cs2, at) = self.tagged(trial, w0, tags), self.poly(trial, -p.beta, p.beta)
        fits = trial.call("round_low_fits", low, at)
        r0 = [x - y for x, y in zip(w0, cs2, strict=True)]
        tagged = [2 * x + tag for x, tag in zip(r0, tags, strict=True)]
        trial.expect_fields("low", low, self.row_bits, tagged, True)
        trial.expect_all("the answer", fits, [below(x, p.gamma2 - p.beta) for x in r0])

    def norm_below(self, bound: int, trial: Trial) -> None:
        coefficients, at = self.poly(trial, 1 - Q, Q - 1)
        answer = trial.call("round_norm_below", at, bound)
        trial.expect_all("the answer", answer, [below(x, bound) for x in coefficients])

    def make_hints(self, trial: Trial) -> None:
        """MakeHint(-c t0, r + c t0), where r is w - c s2."""
        p, largest = self.p, self.p.gamma2 - self.p.beta - 1
        r1, r0 = trial.unknowns(N, 0, high_count(p) - 1), trial.unknowns(N, -largest, largest)
        low = self.tagged(trial, r0, [x < 1 for x in r1])
        ct0, at = self.poly(trial, 1 - p.gamma2, p.gamma2 - 1)
        count = trial.call("round_make_hints", low, at)
        moved = (decompose(p, 2 * p.gamma2 * r1[n] + r0[n] + ct0[n])[0] for n in range(N))
        hints = [1 - equal(x, y) for x, y in zip(moved, r1, strict=True)]
        trial.expect_fields("hint", low, self.row_bits, hints)
        trial.expect("the count", count, total(trial.read(low, N, self.row_bits)))

    def subtract_ct1(self, trial: Trial) -> None:
        (ct1, at), az = (
            self.poly(trial, 1 - 2**16, 2**16 - 1, True),
            trial.unknowns(N, 1 - Q, Q - 1),
        )
        trial.call("round_subtract_ct1", at, trial.place(az, self.row_bits))
        wanted = [(y - x * 2**D) % Q for x, y in zip(ct1, az, strict=True)]
        trial.expect_fields("w", at, WORD, wanted, True)

    def use_hints(self, positions: range, trial: Trial) -> None:
        w, at = self.poly(trial, *self.transformed, writable=True)
        trial.call("round_use_hints", at, trial.place(positions, 8, ODD), len(positions))
        wanted = [use_hint(self.p, n in positions, x) for n, x in enumerate(w)]
        trial.expect_fields("w1", at, self.w1_bits, wanted)

    # poly.h

    def add(self, trial: Trial) -> None:
        (xs, first), (ys, second) = (self.poly(trial, 1 - 2**30, 2**30, n == 0) for n in range(2))
        trial.call("poly_add", first, second)
        trial.expect_fields(
            "sum", first, WORD, [(x + y) % 2**32 for x, y in zip(xs, ys, strict=True)]
        )

    def make_canonical(self, in_place: bool, trial: Trial) -> None:
        coefficients, at = self.poly(trial, -(2**30), 2**30, in_place)
        out = at if in_place else trial.space(4 * N)
        trial.call("poly_make_canonical", out, at)
        trial.expect_fields("out", out, WORD, [x % Q for x in coefficients], True)

    def make_small(self, trial: Trial) -> None:
        coefficients, at = self.poly(trial, -(2**30), 2**30, writable=True)
        trial.call("poly_make_small", at)
        small = [(x + 2**21) % Q - 2**21 for x in coefficients]
        either = zip(small, trial.read(at, N, WORD, True), strict=True)
        trial.expect_fields("p", at, WORD, [choose(x <= 2**21, x, got) for x, got in either], True)

    # encode.h

    def key_is_valid(self, trial: Trial) -> None:
        fields = trial.unknowns((self.p.k + self.p.l) * N, 0, 2**self.small_bits - 1)
        sk = trial.space(self.p.secret_key_bytes, ODD, writable=False)
        trial.write(sk + self.s1_start, fields, self.small_bits)
        answer = trial.call("secret_key_is_valid", sk)
        trial.expect_all("the answer", answer, [x <= 2 * self.p.eta for x in fields])

    def decode(self, name: str, low: int, high: int, trial: Trial) -> None:
        """BitUnpack, or from 0 on SimpleBitUnpack."""
        coefficients, out = trial.unknowns(N, low, high), trial.space(4 * N)
        fields = [high - x if low else x for x in coefficients]
        trial.call(name, out, trial.place(fields, (high - low).bit_length(), ODD), N)
        trial.expect_fields("out", out, WORD, coefficients, True)

    def decode_z_in_place(self, count: int, trial: Trial) -> None:
        p, out = self.p, trial.space(4 * count)
        z, packed = (
            trial.unknowns(count, 1 - p.gamma1, p.gamma1),
            out + count * (WORD - p.z_bits) // 8,
        )
        trial.write(packed, [p.gamma1 - x for x in z], p.z_bits)
        trial.call("decode_z", out, packed, count)
        trial.expect_fields("z", out, WORD, z, True)

    def encode(self, name: str, low: int, high: int, in_place: bool, trial: Trial) -> None:
        """BitPack, or from 0 on SimpleBitPack."""
        (coefficients, at), bits = self.poly(trial, low, high, in_place), (high - low).bit_length()
        out = at if in_place else trial.space(N * bits // 8, ODD)
        trial.call(name, out, at)
        trial.expect_fields("field", out, bits, [high - x if low else x for x in coefficients])

    def encode_t(self, trial: Trial) -> None:
        t, at = self.poly(trial, 0, Q - 1)
        t1, t0 = trial.space(N * (23 - D) // 8, ODD), trial.space(N * D // 8, ODD)
        trial.call("encode_t", t1, t0, at)
        trial.expect_fields("t1", t1, 23 - D, [power2round(x)[0] for x in t])
        trial.expect_fields("t0's field", t0, D, [2 ** (D - 1) - power2round(x)[1] for x in t])


def claims(program: Program) -> Iterator[Claim]:
    k = Kernels(program)
    p, either = k.p, (False, True)
    z, w1 = (1 - p.gamma1, p.gamma1), (0, high_count(p) - 1)
    bounds = p.gamma1 - p.beta, p.gamma2
    hinted = [range(n, min(n + p.omega, N)) for n in (*range(0, N, p.omega), N)]

    yield claim("round_add_small", "t + s2 modulo q, in [0, q)", k.add_small)
    yield claim("round_commit", "Decompose, and w1 packed", k.commit)
    yield claim(
        "round_low_fits", "w0 - c s2, and whether its norm is below gamma2 - beta", k.low_fits
    )
    says = "whether the norm is below gamma1 - beta, or below gamma2"
    yield claim("round_norm_below", says, *(partial(k.norm_below, bound) for bound in bounds))
    yield claim("round_make_hints", "MakeHint, and the count", k.make_hints)
    yield claim("round_subtract_ct1", "A z - c t1 2^d modulo q, in [0, q)", k.subtract_ct1)
    says = "UseHint, at each place with and without a hint, and w1 packed"
    yield claim("round_use_hints", says, *(partial(k.use_hints, each) for each in hinted))

    yield claim("poly_add", "the sum", k.add)
    scripts = (partial(k.make_canonical, each) for each in either)
    yield claim("poly_make_canonical", "x modulo q in [0, q), for |x| <= 2^30", *scripts)
    yield claim("poly_make_small", "x modulo q within 2^21, for |x| <= 2^30", k.make_small)

    yield claim("secret_key_is_valid", "whether s1 and s2 are within eta", k.key_is_valid)
    for name, says, ends in (
        ("decode_small", "BitUnpack of s1 or s2", (-p.eta, p.eta)),
        ("decode_t0", "BitUnpack of t0", (1 - 2 ** (D - 1), 2 ** (D - 1))),
        ("decode_t1", "SimpleBitUnpack of t1", (0, 2 ** (23 - D) - 1)),
    ):
        yield claim(name, says, partial(k.decode, name, *ends))
    in_place = (partial(k.decode_z_in_place, count) for count in (16, 32, N))
    yield claim(
        "decode_z", "BitUnpack of z, also in place", partial(k.decode, "decode_z", *z), *in_place
    )
    for name, says, ends in (
        ("encode_z", "BitPack of z", z),
        ("encode_w1", "SimpleBitPack of w1", w1),
    ):
        scripts = (partial(k.encode, name, *ends, each) for each in either)
        yield claim(name, f"{says}, also in place", *scripts)
    yield claim("encode_t", "Power2Round, and both halves packed", k.encode_t)
