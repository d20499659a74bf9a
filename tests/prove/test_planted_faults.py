"""Faults that random inputs miss. Each is refuted, by an input that fails on the simulator."""

import re

import pytest

from mupq.base.paths import ROOT
from mupq.measure.checking import run_checks
from mupq.prove import check
from mupq.prove.replay import replay
from tests.prove.patching import assembled, instructions, patched, shipped


def instruction(pattern, replacement, which=0):
    """Rewrites one of the kernel's instructions that match."""

    def change(program, kernel):
        at, text = [x for x in instructions(program, kernel) if re.search(pattern, x[1])][which]
        data = assembled(re.sub(pattern, replacement, text))
        assert len(data) == program.code[at][0]
        return at, data

    return change


def word(table, index, step):
    def change(program, _):
        at = program.address(table) + 4 * index
        return at, (int.from_bytes(program.read(at, 4), "little") + step).to_bytes(4, "little")

    return change


DSA, KEM = "ml-dsa-44", "ml-kem-768"
FAULTS = {
    "the inverse is not reduced half way": (
        ("m3", DSA, "ref", "ring_intt"),
        instruction(r"mov (\w+), \w+, asr #23|asrs (\w+), \w+, #23", r"movs \1\2, #0"),
        "overflows 32 bits",
    ),
    "a reduction is left out": (
        ("m0plus", DSA, "fast", "ring_intt"),
        instruction(r"asrs (\w+), \w+, #23", r"movs \1, #0"),
        "overflows 32 bits",
    ),
    "a twiddle is imprecise": (
        ("m3", DSA, "fast", "ring_ntt"),
        word("forward_second", 1, 3),
        "too large for exact rounding",
    ),
    "a row's error is left in": (
        ("m3", DSA, "fast", "ring_row"),
        instruction(r"sub r6, r6, r7, asr #23", "nop.w"),
        "too large for exact rounding",
    ),
    "a quotient is not rounded": (
        ("m4", KEM, "fast", "ring_dot"),
        instruction(r"smmulr", "smmul", 2),
        "leaves [-1,997, 1,997]",
    ),
}


QUICK = "a quotient is not rounded"


@pytest.mark.parametrize(
    "fault",
    [each if each == QUICK else pytest.param(each, marks=pytest.mark.full) for each in FAULTS],
)
def test_a_rare_fault_is_refuted(fault):
    (*image, kernel), change, words = FAULTS[fault]
    target, program, claims = shipped(*image)
    with patched(target, program, *change(program, kernel)) as (faulty, its_program):
        outcomes = run_checks(faulty, only=["kernels", "known-answer"])
        finding = check.attempt(its_program, next(c for c in claims if c.kernel == kernel))
        with replay(program) as right, replay(its_program) as wrong:
            assert wrong.run(finding.failing).memory != right.run(finding.failing).memory
    assert [each.status for each in outcomes] == ["ok", "ok"]
    assert finding.verdict == "refuted" and words in finding.reason
    line = (ROOT / finding.place.file).read_text().splitlines()[finding.place.line - 1]
    assert finding.place.file.endswith(".c") or finding.place.instruction[:3] in line


def test_a_kernel_that_loses_a_register_is_not_proved():
    target, program, claims = shipped("m4", KEM, "fast")
    change = instruction(r"^ldmia sp!, \{r4,", "ldmia sp!, {r3,")
    with patched(target, program, *change(program, "ring_dot")) as (_, its_program):
        finding = check.attempt(its_program, next(c for c in claims if c.kernel == "ring_dot"))
    assert (finding.verdict, finding.reason) == ("not proved", "does not restore r4")
