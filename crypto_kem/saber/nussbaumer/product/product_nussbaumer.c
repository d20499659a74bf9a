#include "compiler.h"
#include "product.h"

/* The sums can pass 2^23 and wrap, which does no harm: only their low bits count. */
_Static_assert(Q_BITS <= NUSSBAUMER_BITS, "the modulus must divide the multiplier's");

NEVER_INLINE void product_prepare(secret_factor *out, poly *s) {
    nussbaumer_prepare(out, s->c);
}

NEVER_INLINE void product_add(product_sum *sum, poly *a, const secret_factor *s, bool first) {
    nussbaumer_vector transformed;
    nussbaumer_transform(&transformed, a->c);
    (first ? nussbaumer_multiply : nussbaumer_accumulate)(sum, s, &transformed);
}

NEVER_INLINE void product_finish(poly *out, product_sum *sum) {
    nussbaumer_finish(out->c, sum);
}
