"""What `pqmcu prove` holds this sampler to."""

from mupq.prove.bits import dilithium_samplers as samplers
from mupq.prove.bits.fields import Pattern
from mupq.prove.bits.trial import Trial
from mupq.prove.claims import Claim
from mupq.prove.program import Program


def candidates(rejects: Pattern, trial: Trial) -> None:
    step = 4 * trial.program.constant("centred_sampler.h", "SAMPLER_STRIDE")
    stream, accepted = samplers.uniform_stream(trial, 1, rejects)
    words, out = trial.place(stream, 24), trial.space(step * len(stream))
    end = trial.call("sample_candidates", out, words, words + 3 * len(stream))
    trial.expect("the next place", end, out + step * len(accepted))
    for n, x in enumerate(samplers.centred(accepted)):
        trial.expect_fields(f"result {n}", out + step * n, 32, [x], True)


def claims(program: Program) -> list[Claim]:
    says = "keeps the candidates below q, centred"
    return [samplers.acceptance("sample_candidates", says, candidates)]
