"""What ML-DSA's samplers make of their streams (FIPS 204, section 7.3).

keccak_permute is made to give states that hold unknown candidates, so it does not matter how a
sampler reads them. That the right seed and nonce were hashed is left to the test vectors.
"""

from collections.abc import Callable, Iterator
from functools import partial

from mupq.families.dilithium.parameters import PARAMETERS, N, Q
from mupq.prove.bits import fields
from mupq.prove.bits.fields import ODD, PATTERNS, SHAKE128_RATE, SHAKE256_RATE, Pattern
from mupq.prove.bits.trial import Trial, claim
from mupq.prove.claims import Claim
from mupq.prove.program import Program
from mupq.prove.thumb import Value

BLOCK = SHAKE128_RATE // 3


def uniform_stream(
    trial: Trial, wanted: int, rejects: Pattern, only: int = -1
) -> tuple[list[Value], list[Value]]:
    """CoeffFromThreeBytes: fields of 24 bits, and the candidates below q among them."""
    drawn, accepted = fields.stream(trial, wanted, Q, 23, rejects, BLOCK, only)
    return [
        x + 2**23 * trial.unknown(0, 1) if only in (-1, n // BLOCK) else x
        for n, x in enumerate(drawn)
    ], accepted


def centred(accepted: list[Value]) -> list[Value]:
    """2^22 - q <= x < 2^22."""
    return [x - Q * (x >> 22) for x in accepted]


def acceptance(kernel: str, says: str, script: Callable[[Pattern, Trial], None]) -> Claim:
    return claim(kernel, says, *(partial(script, rejects) for rejects in PATTERNS))


def _uniform(rejects: Pattern, trial: Trial) -> None:
    """In two runs, since the second must go on where the first stopped."""
    counts = 16, 48
    stream, accepted = uniform_stream(trial, sum(counts), rejects)
    states = trial.states(stream, 24, SHAKE128_RATE)
    xof = trial.space(trial.program.constant("shake.h", "sizeof(shake)"))
    trial.call("sample_uniform_begin", xof, trial.place([0] * 32, 8, ODD), 0, 0)
    for count in counts:
        out = trial.space(4 * count)
        trial.call("sample_uniform", out, count, xof, states=states)
        trial.expect_fields("out", out, 32, accepted[:count])
        del accepted[:count]


def _small(rejects: Pattern, trial: Trial) -> None:
    eta = PARAMETERS[trial.program.scheme].eta
    bits, limit = (2 * eta).bit_length(), {2: 15, 4: 9}[eta]
    stream, accepted = fields.stream(trial, N, limit, 4, rejects, 2 * SHAKE256_RATE)
    out, seed = trial.space(N * bits // 8, ODD), trial.place([0] * 64, 8, ODD)
    trial.call("sample_small", out, seed, 0, states=trial.states(stream, 4, SHAKE256_RATE))
    trial.expect_fields("eta less s", out, bits, [x % (2 * eta + 1) for x in accepted[:N]])


def mask_stream(trial: Trial) -> tuple[list[Value], list[int]]:
    """A polynomial of the mask, and the states that give it."""
    p = PARAMETERS[trial.program.scheme]
    y = trial.unknowns(N, 1 - p.gamma1, p.gamma1)
    return y, trial.states([p.gamma1 - x for x in y], p.z_bits, SHAKE256_RATE)


def _mask(kernel: str, trial: Trial) -> None:
    (y, states), beta = mask_stream(trial), PARAMETERS[trial.program.scheme].beta
    before = trial.unknowns(N, -beta, beta)
    out = trial.place(before, 32, writable=True)
    trial.call(kernel, out, trial.place([0] * 64, 8, ODD), 0, states=states)
    sums = [x + z for x, z in zip(y, before, strict=True)]
    trial.expect_fields("y", out, 32, y if kernel == "sample_mask" else sums, True)


def claims(program: Program) -> Iterator[Claim]:
    yield acceptance("sample_uniform", "RejNTTPoly keeps the candidates below q", _uniform)
    yield acceptance("sample_small", "RejBoundedPoly keeps the half-bytes that it should", _small)
    yield claim("sample_mask", "ExpandMask of its stream", partial(_mask, "sample_mask"))
    yield claim(
        "sample_mask_add", "adds ExpandMask of its stream", partial(_mask, "sample_mask_add")
    )
