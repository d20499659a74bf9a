/* Barrett multiplication with an approximate high product, for core/ring-portable. It follows
 * section 3.2 of "Barrett Multiplication for Dilithium on Embedded Devices" (Hwang, Kim and Seo),
 * and needs no product wider than 32 bits. */
#ifndef PQMCU_DILITHIUM_MULTIPLY_H
#define PQMCU_DILITHIUM_MULTIPLY_H

#include "reduce.h"

typedef struct {
    int32_t value;    /* w, with |w| < q / 2 */
    int32_t quotient; /* round(w 2^32 / q) */
} twiddle;

#define twiddles PQMCU_NAME(twiddles)
extern const IN_FLASH twiddle twiddles[N];

/* a b / 2^32 less something in [0, 3): the product of the low halves is left out. */
ALWAYS_INLINE int32_t high_product(int32_t a, int32_t b) {
    int32_t a_high = a >> 16, a_low = a & 0xffff, b_high = b >> 16, b_low = b & 0xffff;
    return (int32_t)low_product(a_high, b_high) + ((int32_t)low_product(a_low, b_high) >> 16) +
           ((int32_t)low_product(a_high, b_low) >> 16);
}

/* x w modulo q. In: |x| <= 2^30. Out: in (-q / 8, 3 q + q / 8). */
ALWAYS_INLINE int32_t times_twiddle(int32_t x, twiddle w) {
    uint32_t estimate = (uint32_t)high_product(x, w.quotient);
    return (int32_t)((uint32_t)x * (uint32_t)w.value - estimate * Q);
}

/* a b modulo q. In: 0 <= a < q and |b| <= 2^30. Out: |.| < q.
 *
 * The quotient of a is worked out on the spot. With a centred, a 2^32 / q = 512.5004 a, and
 * 2^9 + 2^-1 + 2^-11 - 2^-14 misses that by less than 2^-21: under 5 in all, with the floors. So
 * for the reduced b the estimate is off by less than 3 + 2^-6. */
ALWAYS_INLINE int32_t times(int32_t a, int32_t b) {
    a -= sign_mask(Q / 2 - a) & Q;
    int32_t quotient = a * 512 + (a >> 1) + (a >> 11) - (a >> 14);
    return reduce(times_twiddle(reduce(b), (twiddle){a, quotient}));
}

#endif
