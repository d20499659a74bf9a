/* Representatives modulo q, in constant time and with no long multiplication. */
#ifndef PQMCU_DILITHIUM_REDUCE_H
#define PQMCU_DILITHIUM_REDUCE_H

#include "compiler.h"
#include "ring.h"

/* All ones if x is negative, else zero. */
ALWAYS_INLINE int32_t sign_mask(int32_t x) {
    return x >> 31;
}

/* Negative exactly when x is outside [low, high]. All three are within +-2^30, exclusive. */
ALWAYS_INLINE int32_t outside(int32_t x, int32_t low, int32_t high) {
    return (x - low) | (high - x);
}

/* The low 32 bits of a b. Hiding the width of the operands keeps the compiler from choosing a
 * signed widening routine, whose time depends on the signs on some small cores. */
ALWAYS_INLINE uint32_t low_product(int32_t a, int32_t b) {
    __asm__("" : "+r"(a), "+r"(b));
    return (uint32_t)a * (uint32_t)b;
}

/* In: |x| <= 2^30. Out: x modulo q, with |.| <= 2^22 + 128 (2^13 - 1) < q. If x has a
 * representative with |.| <= 2^21, that is the one returned. */
ALWAYS_INLINE int32_t reduce(int32_t x) {
    int32_t nearest_multiple = (x + (INT32_C(1) << 22)) >> 23;
    return x - nearest_multiple * Q;
}

/* In: -q <= x < q. Out: x modulo q, in [0, q). */
ALWAYS_INLINE int32_t lift(int32_t x) {
    return x + (sign_mask(x) & Q);
}

/* In: a coefficient from an inverse transform, plus at most `slack`. Out: in [0, q). */
ALWAYS_INLINE int32_t canonical(int32_t x, int32_t slack) {
#ifdef RING_INTT_IS_CANONICAL
    if (slack == 0) {
        return x;
    }
#endif
    return lift(RING_INTT_BOUND + slack > Q ? reduce(x) : x);
}

#endif
