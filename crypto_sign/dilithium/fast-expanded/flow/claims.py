"""What `pqmcu prove` holds this flow's own product to."""

from mupq.prove.bits.challenge import T0, Product
from mupq.prove.bits.trial import Trial, claim
from mupq.prove.claims import Claim
from mupq.prove.program import Program


def times(trial: Trial) -> None:
    product, sizes = Product(trial, *T0), ("sizeof(poly)", "sizeof(t0_pairs)", "sizeof(t0_scratch)")
    out, pairs, scratch = map(trial.space, trial.program.constants("t0_product.h", *sizes))
    trial.call("t0_prepare", pairs, product.packed())
    trial.call("t0_times", out, product.challenge(product.positive), pairs, scratch)
    product.expect(out, product.positive)


def claims(program: Program) -> list[Claim]:
    steps = "t0_prepare", "t0_fill_table", "t0_sweep", "t0_last_sweep", "t0_combine"
    return [claim("t0_times", "c times t0, for every c", times, covers=steps)]
