"""Faults that leave every usual output right. Each image holds several, to save builds."""

import json
import re

import pytest

from mupq.base.paths import ROOT

FULL = pytest.mark.full

CALLER = """#include "matrix.h"
void clobbers(void), hides(void), misaligns(void), lawful(void), compiled(void), overruns(void *);
void compiled(void) {}
void vector_set(ntt_poly *v, unsigned j, const poly *in) {
    ring_ntt(&v[j], in);
    lawful();
    hides();
    misaligns();
    clobbers();
}
void ring_ntt_public(ntt_poly *out, const poly *in) {
    ring_ntt(out, in);
    overruns(out + 1);
}
"""
FUNCTION = ".section .text.{0}\n.global {0}\n.type {0}, %function\n{0}:\n{1}\n.size {0}, . - {0}\n"

# `lawful` has a helper with a convention of its own. `overruns` writes back what it finds.
THUMB = {
    "clobbers": "movs r0, #0; vmov s16, r0; bx lr",
    "hides": "str r4, [sp, #-8]; ldr r4, [sp, #-8]; bx lr",
    "misaligns": "push {lr}; bl compiled; pop {pc}",
    "lawful": "push {r4, r5, lr}; bl helper; pop {r4, r5, pc}",
    "helper": "adds r4, #1; bx lr",
    "overruns": "ldrb r1, [r0]; strb r1, [r0]; bx lr",
}
ARMV6M = THUMB | {
    "clobbers": "mov r11, sp; bx lr",
    "hides": "mov r0, sp; subs r0, #8; str r4, [r0]; ldr r4, [r0]; bx lr",
}
RISCV = {
    "clobbers": "addi tp, tp, 1; ret",
    "hides": "sw s0, -8(sp); lw s0, -8(sp); ret",
    "misaligns": "addi sp, sp, -4; sw ra, 0(sp); call compiled; lw ra, 0(sp); addi sp, sp, 4; ret",
    "lawful": "mv t0, ra; mv t1, s1; call helper; mv s1, t1; jr t0",
    "helper": "addi s1, s1, 1; ret",
    "overruns": "lb a1, 0(a0); sb a1, 0(a0); ret",
}
AVR = {
    "clobbers": "inc r2 $ ret",
    "hides": "in r30, 0x3d $ in r31, 0x3e $ sbiw r30, 7 $ st Z, r2 $ ld r0, Z $ ret",
    "misaligns": "inc r1 $ call compiled $ clr r1 $ ret",
    "lawful": "push r4 $ inc r1 $ call helper $ clr r1 $ pop r4 $ ret",
    "helper": "inc r4 $ ret",
    "overruns": "ret",
}
CORES = {
    "sim-m4": (".syntax unified\n.thumb\n", THUMB, "s16", "sp misaligned"),
    "sim-m0plus": (".syntax unified\n.thumb\n", ARMV6M, "r11", "sp misaligned"),
    "sim-riscv": ("", RISCV, "tp", "sp misaligned"),
    "sim-avr-xmem": ("", AVR, "r2", "r1 not zero"),
}


@pytest.fixture
def failures(pqmcu, tmp_path):
    def run(platform, files, *checks):
        folder = tmp_path / "crypto_sign/dilithium/faulty"
        folder.mkdir(parents=True)
        manifest = "summary = Planted\ncores = all\nconstant_time = no\nkernels = faulty\n"
        for name, text in (files | {"variant.mk": manifest}).items():
            (folder / name).write_text(text)
        words = ["-p", platform, "-o", "size", "ml-dsa-44", "--variant", "faulty", "--json"]
        words += [word for check in checks for word in ("--check", check)]
        found = json.loads(pqmcu("test", *words, "--extra", tmp_path, status=1).stdout)
        return {each["name"]: each["detail"] for each in found if each["status"] != "ok"}

    return run


def samplers(*changes):
    """The core's samplers with changes, each of which makes a function replace the original."""
    source = (ROOT / "crypto_sign/dilithium/core/sample.c").read_text()
    for function, right, wrong in changes:
        assert source.count(right) == 1
        source = source.replace(right, wrong)
        source = source.replace(f"REPLACEABLE void {function}(", f"void {function}(")
    return source


SQUEEZE = "shake_squeeze(&xof, block, sizeof block);"
PAST_THE_BLOCK = "volatile uint8_t *volatile past = block + sizeof block; *past = *past;"


@pytest.mark.parametrize(
    "platform", [pytest.param(name, marks=() if name == "sim-m4" else FULL) for name in CORES]
)
def test_each_fault_is_named_and_a_private_convention_is_none(failures, platform):
    start, functions, register, entry = CORES[platform]
    files = {
        "caller.c": CALLER,
        "breaches.S": start + "".join(FUNCTION.format(*each) for each in functions.items()),
        "samplers.c": samplers(
            ("sample_small", SQUEEZE, SQUEEZE + PAST_THE_BLOCK),
            ("sample_uniform", "candidate < Q", "candidate <= Q"),
        ),
    }
    failing = ["uniform-sampler", *["guards"] * (functions is not AVR), "conventions"]
    found = failures(platform, files, "kernels", *failing)
    assert list(found) == failing

    def said(check):
        return re.sub(r"0x\w+", "X", re.sub(r" \(\S+\)|, at pc \w+", "", found[check])).split("; ")

    assert "the sampler of A in keygen does not reject q" in found["uniform-sampler"]
    assert re.match(r"hides \(\S+breaches.S:\d+\)", found["conventions"])
    assert said("conventions") == [
        "hides writes X, 8 bytes below the stack pointer",
        "hides reads X, 8 bytes below the stack pointer",
        f"misaligns calls compiled with {entry}",
        f"clobbers returns with {register} changed from X to X",
    ]
    assert functions is AVR or said("guards") == [
        "overruns writes to X, at offset 1024 of a 1024-byte buffer",
        "sample_small writes to X, at offset 136 of a 136-byte buffer",
    ]


@FULL
@pytest.mark.parametrize(
    ("function", "right", "wrong", "check", "blamed"),
    [
        ("sample_uniform", "candidate < Q", "candidate < Q - 9999", "kernels", "matrix_expand"),
        ("sample_uniform", "candidate < Q", "candidate < Q - 1", "uniform-sampler", "the sampler"),
        ("sample_challenge", "(j > i)", "(j >= i - 8)", "kernels", "sample_challenge"),
        ("sample_challenge", "(j > i)", "(j >= i)", "challenge-sampler", "sample_challenge"),
        ("sample_small", "15 : 9", "14 : 9", "small-sampler", "sample_secrets"),
        ("sample_mask_add", "out[n] += y[n]", "out[n] -= y[n]", "mask-sampler", "sample_mask_add"),
    ],
)
def test_a_wrong_sampler_gets_the_blame(failures, function, right, wrong, check, blamed):
    found = failures("sim-m4", {"sampler.c": samplers((function, right, wrong))}, check)
    assert found[check].removeprefix("kernel ").startswith(blamed)
