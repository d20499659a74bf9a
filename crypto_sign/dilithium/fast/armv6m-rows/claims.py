"""What `pqmcu prove` holds these sums to."""

from collections.abc import Iterator

from mupq.prove.algebra import Integers
from mupq.prove.bits import dilithium_samplers as samplers
from mupq.prove.bits.fields import SHAKE128_RATE, Pattern
from mupq.prove.bits.trial import Trial
from mupq.prove.claims import Claim, stated
from mupq.prove.program import Program

SUMS = Integers(-(2**21), 5 * 2**21)


def expand(rejects: Pattern, trial: Trial) -> None:
    """The last block of the first entry, where C makes up for what sample_candidates rejected."""
    n, k, l, size = trial.program.constants("matrix.h", "N", "K", "L", "sizeof(matrix)")
    stream, accepted = samplers.uniform_stream(trial, n, rejects, only=n // samplers.BLOCK)
    states = trial.states(stream, 24, SHAKE128_RATE)
    others = trial.states([0] * 3 * n, 8, SHAKE128_RATE) * (k * l - 1)
    out = trial.space(size)
    trial.call("matrix_expand", out, trial.place([0] * 32, 8), states=states + others)
    for at, x in enumerate(samplers.centred(accepted[:n])):
        trial.expect_fields(f"coefficient {at}", out + 4 * l * at, 32, [x], True)


def claims(program: Program) -> Iterator[Claim]:
    ring = stated(program, "RING")
    yield ring.row("ring_row", program.constant("ring.h", "L"), SUMS, is_interleaved=True)
    yield ring.row("ring_add_product", 1, SUMS, a=ring.transform, old=SUMS)
    yield samplers.acceptance("matrix_expand", "keeps the candidates below q, centred", expand)
