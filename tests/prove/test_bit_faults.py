"""One wrong instruction in each kind of bit-level kernel. Most are wrong on very few inputs."""

import re

import pytest

from mupq.prove import check
from mupq.prove.replay import replay
from tests.prove.patching import assembled, instructions, patched, shipped

DSA, KEM = ("m4", "ml-dsa-44", "fast"), ("m4", "ml-kem-768", "fast")
M0 = "m0plus", "ml-dsa-44"


def fault(name, image, kernel, old, new, source, function=None, quick=False):
    """The last instruction of the function that matches `old` becomes `new`."""
    marks = [] if quick else [pytest.mark.full]
    return pytest.param(image, kernel, function or kernel, old, new, source, id=name, marks=marks)


FAULTS = [
    fault(
        "a half rounds up",
        DSA,
        "round_commit",
        "movw r11, #1409",
        "movw r11, #1410",
        "fast_decompose.S",
        quick=True,
    ),
    fault(
        "one low too many fits",
        DSA,
        "round_low_fits",
        "movw lr, #52934",
        "movw lr, #52935",
        "fast_round.S",
    ),
    fault(
        "the bound itself passes",
        DSA,
        "round_norm_below",
        "add lr, r12, r1",
        "add.w lr, r1, r1",
        "fast_round.S",
        quick=True,
    ),
    fault(
        "no hint at one edge",
        DSA,
        "round_make_hints",
        "movw lr, #53249",
        "movw lr, #53250",
        "fast_round.S",
    ),
    fault(
        "one coefficient is not counted",
        DSA,
        "round_norm_below",
        "adc r3, r3, #0",
        "add.w r3, r3, #0",
        "fast_round.S",
    ),
    fault(
        "a hint rounds wrongly",
        DSA,
        "round_use_hints",
        "movw r11, #1409",
        "movw r11, #1410",
        "fast_decompose.S",
        "round_high_bits",
    ),
    fault(
        "Power2Round at a half",
        DSA,
        "encode_t",
        r"addw (\w+, \w+), #4095",
        r"add.w \1, #4096",
        "bytes.h",
    ),
    fault(
        "a field loses a bit",
        DSA,
        "decode_z",
        r"ubfx (.*), #18",
        r"ubfx \1, #17",
        "fields.h",
        quick=True,
    ),
    fault(
        "a write past the end",
        DSA,
        "poly_add",
        "add r2, r0, #1024",
        "add.w r2, r0, #1088",
        "fast_round.S",
        quick=True,
    ),
    fault(
        "q is accepted",
        DSA,
        "sample_groups",
        "movw lr, #8191",
        "movw lr, #8190",
        "fast_sampler.S",
        quick=True,
    ),
    fault(
        "15 is accepted",
        DSA,
        "sample_small",
        r"(and \w+, \w+), #2290649224",
        r"\1, #0x08080808",
        "",
    ),
    fault(
        "a product beyond 63",
        DSA,
        "challenge_times_small",
        r"sbfx (.*), #8$",
        r"sbfx \1, #7",
        "challenge_windows.c",
    ),
    fault(
        "the next word of a window",
        DSA,
        "challenge_times_wide",
        r"ldr r9, \[r3\]",
        "ldr.w r9, [r3, #4]",
        "challenge_windows.c",
        "windows_subtract_wide",
    ),
    fault(
        "a rotation",
        DSA,
        "keccak_permute",
        "(bic .*), ror #3$",
        r"\1, ror #4",
        "keccak_armv7m.S",
        quick=True,
    ),
    fault(
        "the sign of a rotation",
        (*M0, "tiny"),
        "challenge_times",
        "lsls r7, r7, #24",
        "lsls r7, r7, #23",
        "rotation_sums.S",
        "rotations_sum",
    ),
    fault(
        "a rotation on the M0+",
        (*M0, "tiny"),
        "keccak_permute",
        "movs r0, #25",
        "movs r0, #26",
        "keccak_steps.h",
    ),
    fault(
        "a reciprocal", KEM, "compress_u", "movt r10, #20158", "movt r10, #20159", "any_address.h"
    ),
    fault(
        "q passes the modulus check", KEM, "key_excess", "movw r4, #62207", "movw r4, #62206", ".S"
    ),
    fault(
        "q is accepted by ML-KEM", KEM, "sample_uniform", "movw lr, #3329", "movw lr, #3330", ".S"
    ),
    fault(
        "coins are added wrongly",
        KEM,
        "sample_noise",
        "mov r12, #33686018",
        "mov.w r12, #0x03030303",
        ".S",
    ),
]


@pytest.mark.parametrize(("image", "kernel", "function", "old", "new", "source"), FAULTS)
def test_it_is_refuted_with_a_line_and_an_input(image, kernel, function, old, new, source):
    target, program, claims = shipped(*image)
    [claim] = (each for each in claims if each.kernel == kernel)
    *_, (at, text) = (each for each in instructions(program, function) if re.match(old, each[1]))
    with patched(target, program, at, assembled(re.sub(old, new, text))) as (_, faulty):
        finding = check.attempt(faulty, claim)
        assert finding.verdict == check.REFUTED, finding
        assert finding.place.file.endswith(source) and finding.place.line, finding.place
        with replay(program) as right, replay(faulty) as wrong:
            assert right.run(finding.failing) != wrong.run(finding.failing)
