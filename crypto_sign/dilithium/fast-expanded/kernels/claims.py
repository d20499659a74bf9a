"""What `pqmcu prove` holds this sampler to."""

from mupq.prove.bits.dilithium_samplers import mask_stream
from mupq.prove.bits.trial import Trial, claim
from mupq.prove.claims import Claim
from mupq.prove.program import Program


def squeeze(trial: Trial) -> None:
    y, states = mask_stream(trial)
    out, state = trial.space(4 * len(y)), trial.space(200)
    trial.call("squeeze_mask", out, state, states=states)
    trial.expect_fields("y", out, 32, y, True)


def claims(program: Program) -> list[Claim]:
    return [claim("squeeze_mask", "ExpandMask of its stream", squeeze)]
