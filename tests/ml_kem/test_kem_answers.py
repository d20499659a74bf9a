"""NIST's records without their files, and the model that judges the edge checks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mupq.families.ml_kem import SUITE, kernels, model, samples
from mupq.families.ml_kem.parameters import PARAMETERS, Q
from mupq.measure.target import Target
from mupq.suite import kat
from mupq.suite.kem import known_answers


@pytest.mark.parametrize("scheme", PARAMETERS)
def test_the_reference_gives_all_hundred_records(open_api, scheme):
    records = known_answers.records(open_api("host", scheme, "ref"), 100)
    assert kat.digest(records) == SUITE.digests[scheme]["all_100"]


@pytest.mark.parametrize("scheme", PARAMETERS)
def test_the_model_gives_the_first_record(scheme):
    p, [(seed, _)] = PARAMETERS[scheme], kat.requests(1, messages=False)
    drbg = kat.Drbg(seed)
    pk, sk = model.keygen(p, drbg.read(64))
    ct, ss = model.encaps(p, pk, drbg.read(32))
    record = {"count": 0, "seed": seed, "pk": pk, "sk": sk, "ct": ct, "ss": ss}
    assert kat.digest([record]) == SUITE.digests[scheme]["first_record"]
    assert model.decaps(p, sk, ct) == ss


def test_the_edges_of_sampling_are_what_they_say():
    third, fourth, both = (model.candidates(r, 0, 0) for r in samples.EDGES_OF_SAMPLING.values())
    assert (len(third), len(fourth)) == (336, 337)
    assert {Q - 1, Q} <= set(both)
    for limit, numbers in samples.LIMITS_OF_SAMPLING.items():
        streams = [model.candidates(number.to_bytes(32, "little"), 0, 0) for number in numbers]
        assert [limit in stream[at::16] for at, stream in enumerate(streams)] == [True] * 16


@pytest.fixture(scope="module")
def api():
    with Target.named("host", "ml-kem-512", "ref").open() as opened:
        yield opened


def test_the_firmware_has_every_kernel(api):
    assert api.kernels == tuple(kernels.FUNCTIONS)


@settings(max_examples=15)
@given(random=st.randoms(use_true_random=True))
def test_any_bytes_decapsulate_as_in_the_model(api, random):
    sk, ct = random.randbytes(api.sizes.secret_key), random.randbytes(api.sizes.output)
    assert api.decaps(sk, ct).value == model.decaps(api.parameters, sk, ct)


@settings(max_examples=40)
@given(at=st.integers(0, 511), value=st.integers(0, 4095))
def test_a_key_passes_if_and_only_if_it_is_reduced(api, at, value):
    pk = samples.with_field(bytes(api.sizes.public_key), at, value)
    assert api.check_pk(pk).value == (value < Q)
