"""Each claim on ML-KEM's encoders and samplers refutes a kernel with one wrong instruction."""

import pytest

from mupq.prove import check
from tests.prove.patching import assembled, instructions, patched, shipped

FAULTS = {
    "encode_key": ("add r5, r12", "nop"),
    "compress_u": ("add r5, r12", "add r5, r7"),
    "compress_v": ("asrs r5, r3, #16", "lsrs r5, r3, #16"),
    "compress_message": ("sxth r5, r4", "uxth r5, r4"),
    "decode_key": ("lsrs r4, r4, #20", "asrs r4, r4, #20"),
    "decompress_u": ("adds r4, r4, r7", "nop"),
    "subtract_v": ("adds r3, r3, r7", "nop"),
    "add_message": ("adds r4, r4, r7", "nop"),
    "key_excess": ("orrs r0, r4", "nop"),
    "ciphertext_difference": ("orrs", "nop"),  # it is C, so the registers are the compiler's
    "sample_uniform": ("cmp r6, lr", "cmp lr, r6"),
    "sample_noise": ("asrs r3, r3, #29", "lsrs r3, r3, #29"),
    "sample_noise_add": ("adds r3, r3, r5", "subs r3, r5, r3"),
}


@pytest.mark.full
@pytest.mark.parametrize("kernel", FAULTS)
def test_a_wrong_instruction_is_refuted(kernel):
    (right, wrong), (target, program, claims) = (
        FAULTS[kernel],
        shipped("m0plus", "ml-kem-768", "fast"),
    )
    at = next(at for at, text in instructions(program, kernel) if text.startswith(right))
    with patched(target, program, at, assembled(wrong)) as (_, faulty):
        finding = check.attempt(faulty, next(each for each in claims if each.kernel == kernel))
    assert finding.verdict == "refuted"
