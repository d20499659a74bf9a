/* Gives the proofs a symbol for what the core has only in headers. */
#include "reduce.h"

const int32_t intt_bound = RING_INTT_BOUND;

int32_t probe_reduce(int32_t x) {
    return reduce(x);
}
