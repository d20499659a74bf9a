"""The bit-level kernels that ship keep their claims."""

import pytest

from mupq.prove import check
from tests.prove.patching import shipped
from tests.prove.test_shipped_rings import of_a_ring

IMAGES = [
    ("m4", "ml-dsa-44", "fast"),
    ("m0plus", "ml-dsa-44", "fast"),
    ("m3", "ml-dsa-44", "small"),
    ("m4", "ml-kem-768", "fast"),
    ("m0plus", "ml-kem-768", "fast"),
]
FURTHER_PARTS = [
    (("m3", "ml-dsa-44", "tiny"), "challenge_times_packed_small"),
    (("m0plus", "ml-dsa-44", "tiny"), "challenge_times"),
    (("m3", "ml-dsa-65", "fast-cached"), "keccak_permute"),
    (("m3", "ml-dsa-65", "fast-cached"), "round_commit"),
    (("m0plus", "ml-dsa-44", "small"), "keccak_permute"),
    (("m0plus", "ml-kem-768", "tiny"), "keccak_permute"),
]


def failures(image, is_wanted):
    _, program, claims = shipped(*image)
    findings = [check.attempt(program, claim) for claim in claims if is_wanted(claim.kernel)]
    assert findings
    return [each for each in findings if each.verdict != check.PROVED]


def test_one_of_each_kind_is_proved():
    kernels = "keccak_permute", "round_commit", "round_norm_below", "decode_z", "sample_groups"
    assert failures(IMAGES[0], kernels.__contains__) == []


@pytest.mark.full
@pytest.mark.parametrize("image", IMAGES, ids="-".join)
def test_all_but_the_ring_is_proved(image):
    assert check.survey(shipped(*image)[1])[2] == []
    assert failures(image, lambda kernel: not of_a_ring(kernel)) == []


@pytest.mark.full
@pytest.mark.parametrize(("image", "kernel"), FURTHER_PARTS, ids=str)
def test_the_further_parts_are_proved(image, kernel):
    assert failures(image, kernel.__eq__) == []
