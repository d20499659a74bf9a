/* The timer of a chip of which only the core is known: the DWT's counter if it counts, and else
 * SysTick. -DNO_DWT asks for SysTick, and so does a core whose DWT never has a counter.
 *
 * Nor is the clock known, so no deadline of the host's can keep a count from wrapping. Beside the
 * DWT, SysTick runs with a period of 2^24 - 1 and no interrupt. 2^32 is 256 modulo that, so each
 * wrap of the DWT puts it 256 further behind SysTick. Alone, SysTick counts its own wraps in an
 * interrupt, whose few cycles and whose frame are measured with the call. */
#include "compiler.h"
#include "timer.h"

#define DWT_LAR REGISTER(0xe0001fb0)
#define DWT_LAR_KEY 0xc5acce55u
#define DHCSR REGISTER(0xe000edf0)
#define DHCSR_C_DEBUGEN 1u
#define SYST_CSR REGISTER(0xe000e010)
#define SYST_RVR REGISTER(0xe000e014)
#define SYST_CVR REGISTER(0xe000e018)

enum { ENABLE = 1, INTERRUPT = 2, CORE_CLOCK = 4 };

#define PERIOD 0xffffffu
#define LAG_PER_WRAP 256u /* 2^32 mod PERIOD */
/* SysTick is started first and read last, so it leads by a few cycles. -64 to 191 are borne. */
#define SKEW 64u

static enum { NOTHING, DWT, DWT_AND_SYSTICK, SYSTICK } source;
static volatile uint32_t wraps;

static void count_wrap(void) {
    wraps++;
}

/* Exceptions 4 to 15. They continue the table of startup.c. */
__attribute__((section(".vectors.more"), used)) static void (*const more_vectors[])(void) = {
    [15 - 4] = count_wrap,
};

static int moves(const volatile uint32_t *counter) {
    uint32_t before = *counter;
    for (volatile int turn = 0; turn < 8; turn++) {
    }
    return *counter != before;
}

void timer_setup(void) {
    SYST_RVR = PERIOD - 1;
    SYST_CVR = 0;
    SYST_CSR = ENABLE | CORE_CLOCK;
#if __ARM_ARCH_ISA_THUMB == 2 && !defined(NO_DWT)
    DWT_LAR = DWT_LAR_KEY; /* the M7 starts with its DWT locked */
    DWT_CTRL |= DWT_CTRL_CYCCNTENA;
    if (moves(&DWT_CYCCNT)) {
        source = moves(&SYST_CVR) ? DWT_AND_SYSTICK : DWT;
        return;
    }
    /* An emulator has no debug unit. Its SysTick would interrupt by the wall clock. */
    if (!(DHCSR & DHCSR_C_DEBUGEN)) {
        return;
    }
#endif
    source = moves(&SYST_CVR) ? SYSTICK : NOTHING;
}

NEVER_INLINE void hal_timer_start(void) {
    SYST_CVR = 0;
    if (source == SYSTICK) {
        wraps = 0;
        SYST_CSR = ENABLE | CORE_CLOCK | INTERRUPT;
    } else if (source != NOTHING) {
        DWT_CYCCNT = 0;
    }
}

/* SysTick counts down, and is 0 at each multiple of its period. */
static uint32_t ticks(uint32_t reading) {
    return reading == 0 ? 0 : PERIOD - reading;
}

NEVER_INLINE uint64_t hal_timer_stop(void) {
    if (source == SYSTICK) {
        SYST_CSR = CORE_CLOCK;
        __asm__ volatile("dsb\n"
                         "isb"); /* a wrap that is pending is counted now */
        uint64_t whole = wraps;
        uint64_t count = (whole << 24) - whole + ticks(SYST_CVR);
        SYST_CSR = ENABLE | CORE_CLOCK;
        return count;
    }
    if (source == NOTHING) {
        return 0;
    }
    uint32_t low = DWT_CYCCNT, reading = SYST_CVR;
    uint32_t lag = (ticks(reading) + SKEW + PERIOD - low % PERIOD) % PERIOD;
    return source == DWT ? low : (uint64_t)(lag / LAG_PER_WRAP) << 32 | low;
}
