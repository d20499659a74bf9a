"""What `pqmcu prove` holds this sampler to."""

from mupq.prove.bits import dilithium_samplers as samplers
from mupq.prove.bits.fields import SHAKE128_RATE, Pattern
from mupq.prove.bits.trial import Trial
from mupq.prove.claims import Claim
from mupq.prove.program import Program

GROUP, GROUPS = 8, 7


def groups(rejects: Pattern, trial: Trial) -> None:
    """From each group on: to the end of the block, and to the first candidate that is kept."""
    stream, accepted = samplers.uniform_stream(trial, 1, rejects)
    [state] = trial.states(stream, 24, SHAKE128_RATE)
    kept = [sum(not rejects(n) for n in range(GROUP * group)) for group in range(GROUPS + 1)]
    for first in range(GROUPS):
        for wanted in 1, GROUP * GROUPS:
            last = next((n for n in range(GROUPS) if kept[n] >= kept[first] + wanted), GROUPS)
            out = trial.space(4 * (wanted + GROUP - 1))
            cursor = trial.place([out], 32, writable=True)
            following = trial.call("sample_groups", cursor, state, out + 4 * wanted, first)
            trial.expect("the next group", following, last)
            trial.expect_fields("the cursor", cursor, 32, [out + 4 * (kept[last] - kept[first])])
            centred = samplers.centred(accepted[kept[first] : kept[last]])
            trial.expect_fields("out", out, 32, centred, True)


def claims(program: Program) -> list[Claim]:
    return [samplers.acceptance("sample_groups", "keeps the candidates below q, centred", groups)]
