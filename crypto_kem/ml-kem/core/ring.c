#include "ring.h"

#include "compiler.h"

_Static_assert(RING_NTT_BOUND <= INT32_C(1) << 15, "a transform must fit its coefficients");
_Static_assert(RING_INTT_BOUND <= (INT32_C(1) << 15) - Q, "noise and v are added to the inverse");

REPLACEABLE void ring_prepare(factor *b) {
    (void)b;
}

REPLACEABLE void ring_dot(poly *sum, const poly *a, const factor *b) {
    for (unsigned j = 0; j < K; j++) {
        for (unsigned first = 0; first < N; first += RING_RUN) {
            ring_multiply_add(sum, a[j].c + first, &b[j], first);
        }
    }
}
