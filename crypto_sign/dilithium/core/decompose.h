/* Decompose (FIPS 204, Algorithm 36) on one coefficient, with no division. */
#ifndef PQMCU_DILITHIUM_DECOMPOSE_H
#define PQMCU_DILITHIUM_DECOMPOSE_H

#include "reduce.h"

#define ALPHA (2 * GAMMA2)

typedef struct {
    int32_t high; /* in [0, HIGH_COUNT) */
    int32_t low;  /* in [-gamma2, gamma2] */
} decomposed;

/* floor(x / alpha) for 0 <= x < q + gamma2. alpha is 2^11 * 93 or 2^9 * 1023; after the shift the
 * odd factor is replaced by ceil(2^19 / 93) or ceil(2^26 / 1023), which is exact in this range. */
ALWAYS_INLINE int32_t divide_by_alpha(int32_t x) {
    return HIGH_COUNT == 44 ? (x >> 11) * 5638 >> 19 : (x >> 9) * 65601 >> 26;
}

/* In: 0 <= r < q. */
ALWAYS_INLINE decomposed decompose(int32_t r) {
    int32_t high = divide_by_alpha(r + GAMMA2 - 1);
    /* The top interval, around q - 1, counts as the one around -1. */
    int32_t wraps = sign_mask(HIGH_COUNT - 1 - high);
    return (decomposed){high & ~wraps, r - high * ALPHA + wraps};
}

/* What a hint makes of r: the middle of the neighbouring interval. In and out: [0, q). */
ALWAYS_INLINE coeff hinted(int32_t r) {
    decomposed parts = decompose(r);
    return (coeff)lift((parts.high + (parts.low > 0 ? 1 : -1)) * ALPHA);
}

#endif
