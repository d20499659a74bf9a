#include "unit.h"

#include "unit_constants.h"

void unit_begin(void) {
    ntt_unit_configure(N, Q, UNIT_Q_INVERSE, UNIT_R_SQUARED);
    unit_copy(NTT_UNIT->twiddles, unit_twiddles);
}

/* In pairs, since a load's result comes a cycle late. */
NEVER_INLINE void unit_copy(volatile coeff to[N], const volatile coeff from[N]) {
    enum { RUN = 64 };
    for (const volatile coeff *end = from + N; from != end; from += RUN, to += RUN) {
        UNROLL(32)
        for (unsigned n = 0; n < RUN; n += 2) {
            coeff first = from[n], second = from[n + 1];
            to[n] = first;
            to[n + 1] = second;
        }
    }
}
