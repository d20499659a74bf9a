"""ML-KEM's encoders and samplers (FIPS 203, section 4.2), as encode.h and sample.h state.

keccak_permute is made to give states that hold unknown candidates and coins, so it does not matter
how a sampler reads them. That the right seed and nonce were hashed is left to the test vectors.
"""

from collections.abc import Iterator
from functools import partial

from mupq.families.ml_kem.parameters import ETA2, PARAMETERS, SEED_BYTES, N, Q
from mupq.prove.bits import fields
from mupq.prove.bits.fields import ODD, PATTERNS, SHAKE128_RATE, SHAKE256_RATE, Pattern
from mupq.prove.bits.terms import equal
from mupq.prove.bits.trial import Trial, claim
from mupq.prove.claims import Claim
from mupq.prove.program import Program
from mupq.prove.thumb import Value

COEFFICIENT, KEY_BITS = 16, 12
ANY = -(2**15), 2**15 - 1
Range = tuple[int, int]


def compress(x: Value, bits: int) -> Value:
    """Or for a key, the value in [0, q)."""
    return x % Q if bits == KEY_BITS else (x % Q * 2**bits + Q // 2) // Q % 2**bits


def decompress(y: Value, bits: int) -> Value:
    """Or for a key, the field as it is."""
    return y if bits == KEY_BITS else (y * Q + 2 ** (bits - 1)) >> bits


def _poly(trial: Trial, ends: Range, writable: bool = True) -> tuple[list[Value], int]:
    """Its coefficients, and its address."""
    coefficients = trial.unknowns(N, *ends)
    return coefficients, trial.place(coefficients, COEFFICIENT, writable=writable)


def _write(name: str, bits: int, ends: Range, in_place: bool, trial: Trial) -> None:
    coefficients, at = _poly(trial, ends, in_place)
    out = at if in_place else trial.space(N * bits // 8, ODD)
    trial.call(name, out, at)
    trial.expect_fields("field", out, bits, [compress(x, bits) for x in coefficients])


def _read(name: str, bits: int, count: int, offset: int, trial: Trial) -> None:
    values, out = trial.unknowns(count, 0, 2**bits - 1), trial.space(2 * count)
    trial.call(name, out, trial.place(values, bits, offset), count)
    trial.expect_fields("out", out, COEFFICIENT, [decompress(y, bits) for y in values], True)


def _add(name: str, bits: int, sign: int, ends: Range, offset: int, trial: Trial) -> None:
    (before, at), values = _poly(trial, ends), trial.unknowns(N, 0, 2**bits - 1)
    trial.call(name, at, trial.place(values, bits, offset))
    after = [x + sign * decompress(y, bits) for x, y in zip(before, values, strict=True)]
    trial.expect_fields("p", at, COEFFICIENT, after, True)


def _key_excess(offset: int, trial: Trial) -> None:
    values = trial.unknowns(N, 0, 2**KEY_BITS - 1)
    excess = trial.call("key_excess", trial.place(values, KEY_BITS, offset))
    # Eight fields fill three words, and code may let one that is too large disturb the others.
    groups = [sum(x >= Q for x in values[n : n + 8]) < 1 for n in range(0, N, 8)]
    trial.expect_all("whether it is zero", excess < 1, groups)


def _difference(length: int, offset: int, trial: Trial) -> None:
    again, changes = (trial.unknowns(length, 0, 255) for _ in range(2))
    ct = trial.place([x ^ change for x, change in zip(again, changes, strict=True)], 8, offset)
    difference = trial.call("ciphertext_difference", trial.place(again, 8), ct, length)
    trial.expect_all("whether it is zero", difference < 1, [equal(x, 0) for x in changes])


def _begin(trial: Trial, function: str, *arguments: int) -> int:
    sponge = trial.space(trial.program.constant("shake.h", "sizeof(shake)"))
    trial.call(function, sponge, *arguments)
    return sponge


def _seed(trial: Trial) -> int:
    return trial.place([0] * SEED_BYTES, 8, ODD)


def _uniform(rejects: Pattern, trial: Trial) -> None:
    """In several runs, since each must go on where the last stopped, and past the first block."""
    group, block = trial.program.constant("sample.h", "SAMPLE_GROUP"), SHAKE128_RATE * 8 // KEY_BITS
    counts = 1, group, 2 * group - 1, block
    stream, accepted = fields.stream(trial, sum(counts) + 4 * group, Q, KEY_BITS, rejects, block)
    states, drawn = trial.states(stream, KEY_BITS, SHAKE128_RATE), 0
    xof = _begin(trial, "shake_begin_stream", SHAKE128_RATE, _seed(trial), SEED_BYTES, 0)
    for wanted in counts:
        out, kept = trial.space(2 * (wanted + group), 2 * (wanted % 2)), 0
        count = trial.call("sample_uniform", out, wanted, xof, states=states[-(-drawn // block) :])
        while kept < wanted:
            kept += sum(not rejects(n) for n in range(drawn, drawn + group))
            drawn += group
        trial.expect("the count", count, kept)
        trial.expect_fields("out", out, COEFFICIENT, accepted[:kept])
        del accepted[:kept]


def _noise(name: str, eta: int, ends: Range | None, trial: Trial) -> None:
    """With `ends`, it is added to a polynomial of that range."""
    coins = trial.unknowns(2 * eta * N, 0, 1)
    ones = [sum(coins[at : at + eta]) for at in range(0, len(coins), eta)]
    before, out = _poly(trial, ends) if ends else ([0] * N, trial.space(2 * N))
    prf = _begin(trial, "prf_begin", _seed(trial), 0)
    trial.call(name, out, prf, states=trial.states(coins, 1, SHAKE256_RATE))
    after = [before[n] + ones[2 * n] - ones[2 * n + 1] for n in range(N)]
    trial.expect_fields("out", out, COEFFICIENT, after, True)


def claims(program: Program) -> Iterator[Claim]:
    p, offsets = PARAMETERS[program.scheme], (0, ODD)
    bound, run = program.constants("ring.h", "RING_INTT_BOUND", "RING_RUN")
    most = bound - 1
    inverse, noisy = (-most, most), (-most - ETA2, most + ETA2)

    for name, what, bits, (low, high) in (
        ("encode_key", "ByteEncode of x modulo q", KEY_BITS, ANY),
        ("compress_u", "Compress", p.du, noisy),
        ("compress_v", "Compress", p.dv, (noisy[0], noisy[1] + decompress(1, 1))),
        ("compress_message", "Compress", 1, (-most - (Q - 1), most)),
    ):
        scripts = (partial(_write, name, bits, (low, high), each) for each in (False, True))
        yield claim(name, f"{what}, for x in [{low:,}, {high:,}], also in place", *scripts)

    scripts = (partial(_read, "decode_key", KEY_BITS, n, at) for n in (run, N) for at in offsets)
    yield claim("decode_key", "the fields of 12 bits", *scripts)
    scripts = (partial(_read, "decompress_u", p.du, N, at) for at in offsets)
    yield claim("decompress_u", "Decompress", *scripts)
    scripts = (partial(_add, "subtract_v", p.dv, -1, inverse, at) for at in offsets)
    yield claim("subtract_v", "subtracts Decompress", *scripts)
    scripts = (partial(_add, "add_message", 1, 1, noisy, at) for at in offsets)
    yield claim("add_message", "adds Decompress", *scripts)
    scripts = (partial(_key_excess, at) for at in offsets)
    yield claim("key_excess", "zero if and only if all fields are below q", *scripts)
    scripts = (partial(_difference, N * bits // 8, at) for bits in (p.du, p.dv) for at in offsets)
    yield claim("ciphertext_difference", "zero if and only if the bytes are equal", *scripts)

    scripts = (partial(_uniform, rejects) for rejects in PATTERNS)
    yield claim("sample_uniform", "SampleNTT keeps the candidates below q", *scripts)
    says = "SamplePolyCBD of its stream"
    yield claim("sample_noise", says, partial(_noise, "sample_noise", p.eta1, None))
    yield claim(
        "sample_noise_add", f"adds {says}", partial(_noise, "sample_noise_add", ETA2, inverse)
    )
