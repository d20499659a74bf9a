/* An exact count of up to 2^39 cycles, with no interrupt to add cycles or stack of its own.
 *
 * Three timers run freely at the core's clock, with coprime periods. Each gives the elapsed time
 * modulo its period, and the Chinese remainder theorem gives the time itself. */
#include <avr/io.h>

#include "atmega.h"

#define PERIOD_1 65536UL
#define PERIOD_3 65535UL
#define PERIOD_0 251

typedef struct {
    uint16_t timer1, timer3;
    uint8_t timer0;
} reading;

static reading started;

void timer_setup(void) {
    /* A boot loader may have used them. */
    TCCR0B = TCCR1B = TCCR3B = TCCR1A = TCCR3A = 0;
    TCNT0 = TCNT1 = TCNT3 = 0;

    TCCR1B = _BV(CS10);
    TCCR3B = _BV(WGM32) | _BV(CS30); /* clears on a match with OCR3A */
    OCR3A = PERIOD_3 - 1;
    TCCR0A = _BV(WGM01); /* clears on a match with OCR0A */
    TCCR0B = _BV(CS00);
    OCR0A = PERIOD_0 - 1;
}

/* In assembly, so that the three are read the same number of cycles apart every time. */
static inline __attribute__((always_inline)) reading read_timers(void) {
    reading now;
    __asm__ volatile("lds %A0, %3\n"
                     "lds %B0, %3 + 1\n"
                     "lds %A1, %4\n"
                     "lds %B1, %4 + 1\n"
                     "lds %2, %5"
                     : "=r"(now.timer1), "=r"(now.timer3), "=r"(now.timer0)
                     : "n"(_SFR_MEM_ADDR(TCNT1)), "n"(_SFR_MEM_ADDR(TCNT3)),
                       "n"(_SFR_MEM_ADDR(TCNT0))
                     : "memory");
    return now;
}

/* a - b modulo the period, for a < period and b <= period. */
static uint16_t difference(uint16_t a, uint16_t b, uint16_t period) {
    return a >= b ? a - b : a - b + period;
}

/* The host compares the stack that calls leave behind, so this must leave no time there. That rules
 * out the library's 64-bit multiplication. */
static __attribute__((noinline)) uint64_t since_start(uint16_t timer1, uint16_t timer3,
                                                      uint8_t timer0) {
    /* PERIOD_1 is 1 modulo PERIOD_3, so each turn of timer 1 puts timer 3 one further ahead. */
    uint16_t low = timer1 - started.timer1;
    uint32_t turns = difference(difference(timer3, started.timer3, PERIOD_3), low, PERIOD_3);

    uint8_t wanted = difference(timer0, started.timer0, PERIOD_0);
    for (uint8_t residue = (turns * PERIOD_1 + low) % PERIOD_0; residue != wanted;) {
        residue = difference(residue, PERIOD_0 - PERIOD_1 * PERIOD_3 % PERIOD_0, PERIOD_0);
        turns += PERIOD_3;
    }
    stack_check();
    return (uint64_t)turns << 16 | low;
}

void hal_timer_start(void) {
    started = read_timers();
}

uint64_t hal_timer_stop(void) {
    reading now = read_timers();
    return since_start(now.timer1, now.timer3, now.timer0);
}
