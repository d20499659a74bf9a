/* The multiplication of a ring of core/ring-portable. */
#include "multiply.h"

int32_t probe(int32_t x, const twiddle *w) {
    return times_twiddle(x, *w);
}
