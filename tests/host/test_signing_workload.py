"""The representative signatures cost what signatures cost in the long run."""

import statistics
from collections import Counter

import pytest

from mupq.families.dilithium import inputs, workload
from mupq.families.dilithium.parameters import PARAMETERS, N
from tests.matrix import LEVELS

FULL = pytest.mark.full
ATTEMPTS = {4: 4.36, 6: 5.14, 8: 3.91}  # by k, with every cause of rejection


def sign(api, scheme, sk, number):
    return api.sign(sk, inputs.message(number), rnd=inputs.rnd(scheme, number))


@pytest.mark.parametrize("scheme", PARAMETERS)
def test_the_attempts_are_as_expected(open_api, scheme):
    api = open_api("host", scheme, "ref")
    _, sk = api.keygen(inputs.seed(0)).value
    numbers = workload.representative_messages(scheme)
    attempts = statistics.mean(len(sign(api, scheme, sk, n).attempts) for n in numbers)
    assert attempts == pytest.approx(ATTEMPTS[PARAMETERS[scheme].k], rel=0.01)


@pytest.mark.parametrize(
    ("scheme", "variant", "signatures"),
    [
        ("dilithium2", "barrett-ct", 100),
        *(
            pytest.param(scheme, variant, 400, marks=FULL)
            for schemes, variant in zip(LEVELS, ("montgomery-ct", "stack"), strict=True)
            for scheme in schemes
        ),
    ],
)
def test_the_mean_is_within_3_percent_of_the_long_run(
    open_api, measured, scheme, variant, signatures
):
    """A plain mean would need ten thousand signatures to settle that. But the chance of passing the
    norm checks is known exactly, and cycles are close to linear in attempts, so a fit will do."""
    platform = "sim-m3" if variant == "barrett-ct" else "sim-m4"  # where every set fits
    reference, api = open_api("host", scheme, "ref"), open_api(platform, scheme, variant)
    attempts, cycles, endings = [], [], Counter()
    for number in range(1000, 1000 + signatures):
        _, sk = reference.keygen(inputs.seed(number)).value
        trace = sign(reference, scheme, sk, number).attempts
        endings.update(trace)
        attempts.append(len(trace))
        cycles.append(sign(api, scheme, sk, number).cost.cycles)

    p = PARAMETERS[scheme]
    z, r0 = ((2 * (gamma - p.beta) - 1) / (2 * gamma) for gamma in (p.gamma1, p.gamma2))
    passes_hints = signatures / (signatures + endings["ct0"] + endings["hints"])
    expected_attempts = 1 / (z ** (N * p.l) * r0 ** (N * p.k) * passes_hints)
    assert statistics.mean(attempts) == pytest.approx(expected_attempts, rel=3 / signatures**0.5)

    slope, intercept = statistics.linear_regression(attempts, cycles)
    long_run = intercept + slope * expected_attempts
    ours = measured(platform, scheme, variant)["sign"].cycles.mean
    print(f"{scheme}/{variant}: {ours / long_run - 1:+.2%} from the long-run mean")
    assert ours == pytest.approx(long_run, rel=0.03)
