"""Malformed, truncated and foreign keys are refused, under the host's sanitizers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mupq.families.dilithium.samples import BAD_KEY
from mupq.measure.target import Target
from mupq.suite import der, flipped

SEED = bytes(range(64))
PREFIX_BYTES = {"spki": 22, "seed": 22, "expanded": 28, "both": 30}


@pytest.fixture(scope="module", params=der.OIDS)
def api(request):
    with Target.named("host", request.param, "ref").open() as opened:
        yield opened


def encodings(api, scheme):
    seed = SEED[: api.key_seed_bytes]
    pk, sk = api.keygen(seed).value
    return {"spki": der.spki(scheme, pk), **der.pkcs8(scheme, seed, sk)}


@pytest.fixture(scope="module")
def right(api):
    return encodings(api, api.device.image.implementation.scheme)


def status(api, form, key):
    return api.convert("pk_from_spki" if form == "spki" else "sk_from_pkcs8", key).status


def test_every_byte_of_every_prefix_counts(api, right):
    for form, key in right.items():
        assert status(api, form, key) == 0
        after_seed = PREFIX_BYTES["both"] + api.key_seed_bytes
        between = range(after_seed, after_seed + 4) if form == "both" else ()
        for at in (*range(PREFIX_BYTES[form]), *between):
            assert status(api, form, flipped(key, at, mask=1 << at % 8)) == BAD_KEY, (form, at)


def test_keys_of_another_set_kind_or_length(api, right):
    for scheme in der.OIDS.keys() - {api.device.image.implementation.scheme}:
        foreign = encodings(api, scheme)
        assert {status(api, form, key) for form, key in foreign.items()} == {BAD_KEY}
    assert status(api, "spki", right["seed"]) == status(api, "seed", right["spki"]) == BAD_KEY
    for form, key in right.items():
        # Cut or padded to another form's length, a key still has its own prefix.
        for length in {0, 1, len(key) - 1, len(key) + 1, *map(len, right.values())} - {len(key)}:
            assert status(api, form, key[:length].ljust(length, b"\0")) == BAD_KEY, (form, length)


@settings(max_examples=40)
@given(data=st.data())
def test_any_cut_or_noise_is_refused(api, right, data):
    form = data.draw(st.sampled_from(sorted(right)))
    cut = data.draw(st.integers(0, len(right[form]) - 1))
    key = right[form][:cut] + data.draw(st.binary(max_size=8))
    assert len(key) == len(right[form]) or status(api, form, key) == BAD_KEY


@settings(max_examples=40)
@given(data=st.data())
def test_any_changed_bit_of_a_secret_key_is_noticed(api, right, data):
    """But for K of ML-DSA and z of ML-KEM in the expanded form, which nothing else depends on."""
    form = data.draw(st.sampled_from(["expanded", "both"]))
    at, bit = data.draw(st.integers(0, len(right[form]) - 1)), data.draw(st.integers(0, 7))
    free = api.secret_key_bytes - 32 if "dec" in api.device.operations else 32
    unchecked = form == "expanded" and at - PREFIX_BYTES[form] in range(free, free + 32)
    assert status(api, form, flipped(right[form], at, mask=1 << bit)) == (
        0 if unchecked else BAD_KEY
    )
