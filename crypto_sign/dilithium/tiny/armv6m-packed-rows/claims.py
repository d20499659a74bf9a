"""What `pqmcu prove` holds the packed row to."""

from collections.abc import Iterator

from mupq.prove.bits import dilithium_samplers as samplers
from mupq.prove.bits.fields import SHAKE128_RATE, Pattern
from mupq.prove.bits.trial import Trial
from mupq.prove.claims import Claim, stated
from mupq.prove.program import Program

GLUE = "matrix_accumulate_public"


def accumulate(rejects: Pattern, trial: Trial) -> None:
    """C makes up for what sample_candidates rejected. It must add what a stream of the accepted
    candidates alone would."""
    n = trial.program.constant("params.h", "N")
    rho, v = trial.place([0] * 32, 8), trial.place([1] * n, 32)
    rows = [trial.place([0] * n, 24, writable=True) for _ in range(2)]
    for row, stream in zip(rows, samplers.uniform_stream(trial, n, rejects, only=0), strict=True):
        trial.call(
            "matrix_accumulate", row, rho, 0, 0, v, states=trial.states(stream, 24, SHAKE128_RATE)
        )
    trial.expect_fields("sum", rows[0], 24, trial.read(rows[1], n, 24))


def claims(program: Program) -> Iterator[Claim]:
    yield stated(program, "RING").packed_row("row_add_products", -(2**23), 2**23 - 1)
    yield samplers.acceptance("matrix_accumulate", "skips the candidates from q on", accumulate)
