"""The constant-time check on the AVR: planted leaks, and the soundness of its rules."""

from random import Random

import pytest

# Each gets a secret in r24 and r25.
LEAKS = {
    "branch_on_zero": ("tst r24; breq 1f; nop; nop; 1:", "branch"),
    "branch_on_carry": ("lsl r24; ldi r25, 0; inc r25; brcs 1f; 1:", "branch"),
    "zero_flag_through_cpc": ("cpi r24, 1; clc; cpc r1, r1; breq 1f; 1:", "branch"),
    "through_the_t_flag": ("bst r24, 0; clr r22; bld r22, 0; tst r22; breq 1f; 1:", "branch"),
    "through_saved_flags": ("tst r24; in r0, 63; clz; out 63, r0; breq 1f; 1:", "branch"),
    "through_the_stack": ("push r24; pop r22; cpse r22, r1; rjmp 1f; 1:", "branch"),
    "through_a_product": ("mul r24, r22; tst r1; breq 1f; 1: clr r1", "branch"),
    "through_a_skip": ("clr r22; sbrc r24, 0; ldi r22, 1; tst r22; breq 1f; 1:", "branch"),
    "through_the_other_skip": ("clr r22; sbrs r24, 0; ldi r22, 1; tst r22; breq 1f; 1:", "branch"),
    "skip_over_a_multiply": ("sbrc r24, 0; mul r1, r1", "branch"),
    "jump": (
        "ldi r30, pm_lo8(1f); ldi r31, pm_hi8(1f); and r24, r1; or r30, r24; ijmp; 1:",
        "branch",
    ),
    "load": ("mov r30, r24; ldi r31, 0x10; ld r0, Z", "address"),
    "store": ("mov r26, r24; ldi r27, 0x10; st X, r1", "address"),
    "table_in_flash": ("movw r30, r24; lpm", "address"),
    "division": ("ldi r22, 3; call __udivmodqi4", "branch"),
    "signed_product": ("movw r26, r24; movw r18, r24; call __mulhisi3", "branch"),
}
CLEAN = {
    "sign_extension": "clr r22; sbrc r24, 7; com r22",
    "mask": "lsl r24; sbc r22, r22; and r22, r25",
    "cleared": "eor r24, r24; breq 1f; 1: sub r25, r25; breq 2f; 2:",
    "public_carry": "tst r24; clc; sbc r24, r24; cpse r24, r1; rjmp 1f; 1:",
    "unsigned_product": "movw r26, r24; movw r18, r24; call __umulhisi3",
}


def function(name, lines):
    text = r"\n".join([f".global {name}", f"{name}:", *lines, "ret"])
    return f'__asm__(".text\\n{text}");\nvoid {name}(uint16_t);\n'


@pytest.mark.parametrize("platform", ["sim-avr", "sim-avr-xmem"])
def test_planted_leaks_and_only_those_are_found(avr_program, platform):
    cases = {name: code for name, (code, _) in LEAKS.items()} | CLEAN
    source = "".join(function(name, code.split(";")) for name, code in cases.items())
    calls = "".join(f"TIMED({name}(secret)); hal_write(0);" for name in cases)
    source += f"""static void body(void) {{
        static volatile uint16_t secret = 0x0155;
        SECRET_BYTES(&secret, 2);
        {calls}
    }}"""
    program = avr_program(source, platform)
    program.run("--secrets", program.folder / "found")
    callers = {"__udivmodqi4": "division", "__mulhisi3": "signed_product"}
    callers["__usmulhisi3_tail"] = callers["__mulhisi3"]
    found = {
        (next((c for k, c in callers.items() if name.startswith(k)), name), each["kind"])
        for each in program.lines("found")
        if each["kind"] in ("branch", "address")
        for name in [each["function"]]
    }
    assert found == {(name, kind) for name, (_, kind) in LEAKS.items()}


# The encodings of every instruction on registers and flags alone, as (fixed bits, free bits).
ARITHMETIC = [
    *((high << 8, 0xFF) for high in (0x01, 0x02, 0x03, 0x96, 0x97)),
    *((top << 10, 0x3FF) for top in (1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 0x27)),
    *((top << 12, 0xFFF) for top in (3, 4, 5, 6, 7, 14)),
    *((0x9400 | low, 0x1F0) for low in (0, 1, 2, 3, 5, 6, 7, 10)),
    (0xF800, 0x3F7),
    (0x9408, 0x0B0),
]
PLACES = 33  # the registers, and then the flags


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 9))]
)
def test_whatever_a_secret_changes_is_secret(avr_program, seed):
    """Random instructions run on states that differ only in secrets. After each, a skip over a
    jump probes every register and flag, so that the findings show what is tracked."""
    random = Random(seed)
    words = [fixed | random.getrandbits(16) & free for fixed, free in ARITHMETIC * 4]
    for at in range(len(ARITHMETIC)):  # the same register twice has rules of its own
        if ARITHMETIC[at][1] == 0x3FF:
            words[at] = words[at] & ~0x20F | words[at] >> 4 & 15 | words[at] << 1 & 0x200
    kept = [*range(2, 18), 28, 29]
    enter = [*(f"push r{r}" for r in kept), "lds r0, state + 32", "out 63, r0"]
    enter += [f"lds r{r}, state + {r}" for r in range(32)]
    leave = [*(f"sts state + {r}, r{r}" for r in range(32)), "in r0, 63", "sts state + 32, r0"]
    leave.append("lds r0, state")
    probes = [f"sbrc r{r}, 0\\nrjmp ." for r in range(32)] + [f"brbs {f}, ." for f in range(7)]
    finish = [*(f"pop r{r}" for r in reversed(kept)), "clr r1"]
    source = f"uint8_t state[{PLACES}];\n"
    for n, word in enumerate(words):
        labelled = (f".global p{n}_{k}\\np{n}_{k}: {probe}" for k, probe in enumerate(probes))
        source += function(f"case{n}", [*enter, f".word {word}", *leave, *labelled, *finish])
    names = ",".join(f"case{n}" for n in range(len(words)))
    source += f"""static void body(void) {{
        static void (*const cases[])(uint16_t) = {{{names}}};
        for (;;) {{
            uint8_t which = hal_read();
            receive(state, sizeof state);
            for (uint8_t at = 0; at < sizeof state; at++) {{
                if (hal_read()) SECRET_BYTES(state + at, 1);
            }}
            TIMED(cases[which](0));
            send(state, sizeof state);
        }}
    }}"""
    runs, stream = 8, b""
    for n in range(len(words)):
        public, secret = random.randbytes(PLACES), [random.random() < 0.4 for _ in range(PLACES)]
        for _ in range(runs):
            values = [random.choice([0, 255, random.getrandbits(8)]) for _ in range(PLACES)]
            state = [v if s else p for v, s, p in zip(values, secret, public, strict=True)]
            stream += bytes([n, *state[:32], state[32] & 0x7F, *secret])
    program = avr_program(source)
    after = program.run("--secrets", program.folder / "found", input=stream).stdout
    tracked = {each["function"] for each in program.lines("found") if each["kind"] == "branch"}
    assert len(tracked) < 0.6 * len(words) * len(probes)
    for n, word in enumerate(words):
        states = [after[PLACES * (runs * n + run) :][:PLACES] for run in range(runs)]
        for k in range(len(probes)):
            seen = {state[k] if k < 32 else state[32] >> k - 32 & 1 for state in states}
            assert len(seen) == 1 or f"p{n}_{k}" in tracked, f"{word:#06x}, place {k}"
