/* Toom-4, transposed: the product of a 4 by 4 Toeplitz matrix and a vector from seven
 * multiplications, in any commutative ring. With the matrix's entry (r, c) at h[r - c + 3],
 *
 *   toom_fold(the products of toom_weigh(h) and toom_evaluate(v), point by point) = 8 h v.
 *
 * All the divisions fall on the matrix. Define TOOM_WORD, an unsigned type of at most 32 bits,
 * before including this. Its arithmetic wraps. */
#ifndef PQMCU_TOOM4_H
#define PQMCU_TOOM4_H

#include <stdint.h>

#include "compiler.h"

typedef TOOM_WORD toom_word;

enum { AT_0, AT_INFINITY, AT_1, AT_MINUS_1, AT_2, AT_MINUS_2, AT_HALF, TOOM_POINTS };

/* The three functions keep a point's word `stride` words after the last one's. */
#define AT(point) at[AT_##point * stride]

/* Modulo 2^32. */
#define THIRD UINT32_C(0xaaaaaaab) /* (2^33 + 1) / 3 */
#define FIFTH UINT32_C(0xcccccccd) /* (2^34 + 1) / 5 */

ALWAYS_INLINE toom_word toom_times(toom_word x, uint32_t constant) {
    return (toom_word)(1u * x * (toom_word)constant);
}

/* A point's weight is 8 times its Lagrange polynomial, with h[n] put for X^n. All but the last of
 * those have the factor 2 X - 1, which g takes care of. */
ALWAYS_INLINE void toom_weigh(toom_word *at, unsigned stride, const toom_word h[7]) {
    const toom_word g0 = 2 * h[1] - h[0], g1 = 2 * h[2] - h[1], g2 = 2 * h[3] - h[2];
    const toom_word g3 = 2 * h[4] - h[3], g4 = 2 * h[5] - h[4], g5 = 2 * h[6] - h[5];
    AT(HALF) = toom_times((h[5] - h[3]) - 4 * (h[3] - h[1]), 4 * THIRD * THIRD * FIFTH);
    AT(0) = 2 * (4 * (g2 - g0) - (g4 - g2));
    AT(INFINITY) = 4 * ((g5 - g3) - 4 * (g3 - g1));
    AT(1) = toom_times((g4 - 4 * g2) + (g3 - 4 * g1), -4 * THIRD);
    AT(MINUS_1) = toom_times((g4 - 4 * g2) - (g3 - 4 * g1), 4 * THIRD * THIRD);
    AT(2) = toom_times((g4 - g2) + 2 * (g3 - g1), THIRD * THIRD);
    AT(MINUS_2) = toom_times((g4 - g2) - 2 * (g3 - g1), -THIRD * FIFTH);
}

/* v[0] X^3 + v[1] X^2 + v[2] X + v[3] at each point; 8 times that at 1 / 2. */
ALWAYS_INLINE void toom_evaluate(toom_word *at, unsigned stride, const toom_word v[4]) {
    const toom_word v0 = v[0], v1 = v[1], v2 = v[2], v3 = v[3];
    AT(0) = v3;
    AT(INFINITY) = v0;
    AT(1) = (v3 + v1) + (v2 + v0);
    AT(MINUS_1) = (v3 + v1) - (v2 + v0);
    AT(2) = (v3 + 4 * v1) + 2 * (v2 + 4 * v0);
    AT(MINUS_2) = (v3 + 4 * v1) - 2 * (v2 + 4 * v0);
    AT(HALF) = v0 + 2 * (v1 + 2 * (v2 + 2 * v3));
}

/* out[r] is the sum of point^r times the value there. `out` may overlap `at`. */
ALWAYS_INLINE void toom_fold(toom_word out[4], const toom_word *at, unsigned stride) {
    const toom_word even1 = AT(1) + AT(MINUS_1), odd1 = AT(1) - AT(MINUS_1);
    const toom_word even2 = AT(2) + AT(MINUS_2), odd2 = AT(2) - AT(MINUS_2);
    const toom_word zero = AT(0), half = AT(HALF), infinity = AT(INFINITY);
    out[0] = even1 + even2 + 8 * half + zero;
    out[1] = odd1 + 2 * odd2 + 4 * half;
    out[2] = even1 + 4 * even2 + 2 * half;
    out[3] = odd1 + 8 * odd2 + half + infinity;
}

#undef AT

#endif
