"""The AVR simulator, and the HAL's timer against the simulator's own count."""

import pytest

PLATFORMS = ["sim-avr", "sim-avr-xmem"]


def timed(*statements):
    lines = "".join(f"REPORT(TIMED({statement}));\n" for statement in statements)
    return f"static void body(void) {{\n{lines}}}"


def assembly(text):
    return f'__asm__ volatile("{text}" ::: "r24", "r25", "r30", "r31", "memory")'


def costs(avr_program, platform, *statements):
    nothing, *others = avr_program(timed("", *statements), platform).reports()
    return [cycles - nothing for cycles in others]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_timer_is_exact_around_each_period(avr_program, platform):
    delays = [1, *(p + d for p in (251, 65535, 2 * 65536) for d in range(-9, 3)), 70_000_001]
    statements = (f"__builtin_avr_delay_cycles({n})" for n in delays)
    assert costs(avr_program, platform, *statements) == delays


def test_the_timer_is_exact_past_2_to_the_33(avr_program):
    """The chip sleeps between overflows of timer 2, which come every 2^18 cycles."""
    source = """
    EMPTY_INTERRUPT(TIMER2_OVF_vect)
    static __attribute__((noinline)) uint64_t sleep_for(uint16_t overflows) {
        sleep_cpu();
        return TIMED(do { sleep_cpu(); } while (--overflows));
    }
    static void body(void) {
        TCCR2B = 7, TIMSK2 = 1;
        sleep_enable();
        sei();
        REPORT(sleep_for(1));
        REPORT(sleep_for(1 + 33000));
    }"""
    short, long = avr_program(source).reports()
    assert long - short == 33_000 << 18 > 2**33


@pytest.mark.parametrize(
    ("platform", "rounds"),
    [*((p, 1) for p in PLATFORMS), pytest.param("sim-avr", 5000, marks=pytest.mark.full)],
)
def test_the_timer_agrees_with_the_profile(avr_program, platform, rounds):
    """5,000 rounds take over 2^32 cycles."""
    source = f"""
    static __attribute__((noinline)) void inner(void) {{ __builtin_avr_delay_cycles(860000); }}
    static __attribute__((noinline)) void outer(void) {{
        for (volatile uint16_t n = 0; n < {rounds}; n++) inner();
    }}"""
    program = avr_program(source + timed("", "outer()"), platform)
    nothing, cycles = program.reports("--profile", program.folder / "profile")
    _, window = program.lines("profile")
    functions = {each["name"]: each for each in window["functions"]}
    call = 4 if platform == "sim-avr" else 8
    assert cycles - nothing == call + functions["outer"]["inclusive"] > 860_000 * rounds
    assert sum(each["self"] for each in functions.values()) == window["cycles"]
    assert functions["inner"]["calls"] == rounds
    assert window["deepest"]["path"] == ["main", "outer"]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_straight_runs_equal_single_steps(avr_program, platform):
    """A profile makes it step. Interrupts tell when they came, and what had been computed."""
    work = r".rept 300 \n inc r2 \n .endr \n .rept 40 \n mul r2, r2 \n add r2, r0 \n lpm \n .endr"
    work += r"\n clr r1 \n cli \n .rept 90 \n swap r2 \n .endr \n sei \n inc r2 \n inc r2"
    source = f"""
    register uint8_t computed __asm__("r2");
    ISR(TIMER2_COMPA_vect) {{ REPORT((uint32_t)TCNT1 << 8 | computed); }}
    static __attribute__((noinline)) void work(void) {{ {assembly(work)}; }}
    static void body(void) {{
        computed = 0;
        TCCR2A = _BV(WGM21), TCCR2B = 2, TIMSK2 = _BV(OCIE2A);
        for (OCR2A = 100; OCR2A < 200; OCR2A++) work();
        cli();
    }}"""
    program = avr_program(source, platform)
    stepped = program.reports("--profile", program.folder / "profile")
    assert program.reports() == stepped and len(set(stepped)) > 20


def test_a_skip_passes_one_instruction(avr_program):
    """libsimavr 1.6 by itself passes two when the constant is 12 to 15 modulo 16."""
    skipped = [f"{op} r30, {k}" for op in ("adiw", "sbiw") for k in (11, 12, 15, 31, 60)]
    statements = (assembly(rf"cpse r1, r1 \n {each} \n lpm") for each in (*skipped, "jmp 0"))
    assert costs(avr_program, "sim-avr", *statements) == [2 + 3] * len(skipped) + [3 + 3]


def test_external_ram_takes_one_more_cycle_a_byte(avr_program):
    expected = {
        "lds r24, 0x21ff": 2,
        "lds r24, 0x2200": 3,
        "sts 0x2200, r24": 3,
        r"ldi r30, 0xff \n ldi r31, 0x21 \n ld r24, Z+ \n st Z, r24": 2 + 2 + 3,
        r"ldi r30, 0x00 \n ldi r31, 0x22 \n ld r24, -Z \n ldd r24, Z + 1": 2 + 2 + 3,
        r"push r24 \n pop r24": 3 + 3,
        r"rcall 1f \n rjmp 2f \n 1: ret \n 2:": (4 + 3) + 2 + (5 + 3),
    }
    assert costs(avr_program, "sim-avr-xmem", *map(assembly, expected)) == [*expected.values()]


@pytest.mark.parametrize(
    ("platform", "statement", "cause"),
    [
        ("sim-avr", "big(17000)", "stack overflow"),
        ("sim-avr-mega", "big(30000)", "stack overflow"),
        ("sim-avr", assembly("lds r24, 0x4100"), "no RAM"),
        ("sim-avr-xmem", "XMCRA = 0", "no RAM"),
        ("sim-avr", assembly(".word 0xffff"), "undefined instruction"),
        ("sim-avr", "for (;;)", "watchdog"),
    ],
)
def test_faults_name_their_cause(avr_program, platform, statement, cause):
    source = """static __attribute__((noinline)) void big(volatile unsigned bytes) {
        volatile uint8_t frame[bytes];
        frame[0] = 0;
    }"""
    done = avr_program(source + timed(statement), platform).run("--watchdog", "1000", status=1)
    assert cause in done.stderr.decode()


def test_giving_back_an_array_of_over_32_kib_is_no_overflow(avr_program):
    source = """static __attribute__((noinline)) uint8_t big(volatile unsigned bytes) {
        volatile uint8_t array[bytes];
        return array[0] = 7;
    }
    static void body(void) { REPORT(big(40000)); REPORT(big(50000)); }"""
    assert avr_program(source, "sim-avr-xmem").reports() == [7, 7]


def test_the_hal_reports_a_stack_that_met_the_data(avr_program):
    """On a board nothing stops the stack, and this is the report."""
    stack_overflow = 2
    assert avr_program(timed("hal_stack_limit()[-1] = 0")).reports() == [stack_overflow]
