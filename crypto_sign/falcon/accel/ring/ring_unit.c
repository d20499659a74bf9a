/* The product in the NTT unit. Only its operands and its result cross the bus. */
#include "ntt_unit.h"
#include "ring.h"
#include "unit_constants.h"

enum { RUN = 32 };

/* Both copies go in pairs, since a load's result comes a cycle late. */
NEVER_INLINE static void send(volatile int32_t *to, const uint16_t *from) {
    for (const uint16_t *end = from + N; from != end; from += RUN, to += RUN) {
        UNROLL(16)
        for (unsigned n = 0; n < RUN; n += 2) {
            int32_t first = from[n], second = from[n + 1];
            to[n] = first;
            to[n + 1] = second;
        }
    }
}

static void receive(uint16_t *to, const volatile int32_t *from) {
    for (const uint16_t *end = to + N; to != end; from += RUN, to += RUN) {
        UNROLL(16)
        for (unsigned n = 0; n < RUN; n += 2) {
            int32_t first = from[n], second = from[n + 1];
            to[n] = (uint16_t)first;
            to[n + 1] = (uint16_t)second;
        }
    }
}

void ring_multiply(poly *a, poly *b) {
    ntt_unit_configure(N, Q, UNIT_Q_INVERSE, UNIT_R_SQUARED);
    NTT_UNIT->factor = 0;
    send(NTT_UNIT->twiddles, unit_twiddles);
    send(NTT_UNIT->work, b->c);
    ntt_unit_run(NTT_FORWARD | NTT_KEEP);
    send(NTT_UNIT->work, a->c);
    ntt_unit_run(NTT_FORWARD | NTT_MULTIPLY | NTT_INVERSE);
    receive(a->c, NTT_UNIT->work);
}
