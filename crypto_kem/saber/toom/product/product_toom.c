#include <string.h>

#include "compiler.h"
#include "product.h"
#include "toeplitz.h"
#include "wipe.h"

#define TOOM_WORD uint16_t
#include "toom4.h"

enum { SIZE = N / 4, LOST_BITS = 3 };

_Static_assert(Q_BITS + LOST_BITS <= 16, "Toom-4's factor of 8 must leave the modulus whole");

NEVER_INLINE void product_prepare(secret_factor *out, poly *s) {
    const uint16_t *c = (const uint16_t *)s->c;
    const uint16_t wrapped[7] = {-c[N - 3], -c[N - 2], -c[N - 1], c[0], c[1], c[2], c[3]};
    for (unsigned m = 0; m < SIZE; m++) {
        toom_weigh(out->at + m, SIZE, m == 0 ? wrapped : c + 4 * m - 3);
    }
}

/* sum += t v, of size n, from three products of half the size:
 *
 *   | T0 T- | |v0|   |  T0 (v0 - v1) + (T- + T0) v1 |
 *   | T+ T0 | |v1| = | -T0 (v0 - v1) + (T0 + T+) v0 |
 *
 * Both sums of matrices are windows of one row. `t` has a spare word at its end, so that all
 * lengths are round. `scratch` takes 3 n / 2 words, and as much again for the levels below. */
static void karatsuba(uint16_t *sum, const uint16_t *t, const uint16_t *v, uint8_t n,
                      uint16_t *scratch) {
    if (n == TOEPLITZ_LEAF) {
        toeplitz_leaf(sum, t, v);
        return;
    }
    const uint8_t half = n / 2;
    uint16_t *lower = sum + half, *below = scratch + 3 * half;

    toeplitz_subtract(scratch, v, v + half, half);
    toeplitz_add(lower, lower, sum, half);
    karatsuba(sum, t + half, scratch, half, below);
    toeplitz_subtract(lower, lower, sum, half);

    toeplitz_add(scratch, t, t + half, 3 * half);
    karatsuba(sum, scratch, v + half, half, below);
    karatsuba(lower, scratch + half, v, half, below);
}

NEVER_INLINE static void evaluate(uint16_t *at, const uint16_t *a) {
    for (const uint16_t *end = a + N; a != end; a += 4, at++) {
        toom_evaluate(at, SIZE, a);
    }
}

/* Modulo y^64 + 1, the diagonals above the main one are those below it, negated. */
NEVER_INLINE static void extend(uint16_t *above, uint16_t *below, const uint16_t *weight) {
    for (uint8_t left = SIZE; left > 0; left--) {
        const uint16_t diagonal = *weight++;
        *below++ = diagonal;
        *above++ = -diagonal;
    }
}

NEVER_INLINE void product_add(product_sum *sum, poly *a, const secret_factor *s, bool first) {
    uint16_t values[TOOM_POINTS * SIZE], t[2 * SIZE + 1], *words = (uint16_t *)a->c;
    evaluate(values, words);
    if (first) {
        memset(sum, 0, sizeof *sum);
    }
    t[2 * SIZE] = 0;
    for (unsigned at = 0; at < TOOM_POINTS * SIZE; at += SIZE) {
        extend(t, t + SIZE, s->at + at);
        karatsuba(sum->at + at, t + 1, values + at, SIZE, words);
    }
    wipe(t, sizeof t);
}

NEVER_INLINE void product_finish(poly *out, product_sum *sum) {
    for (unsigned m = 0; m < SIZE; m++) {
        uint16_t scaled[4];
        toom_fold(scaled, sum->at + m, SIZE);
        for (unsigned r = 0; r < 4; r++) {
            out->c[4 * m + r] = (coeff)(scaled[r] >> LOST_BITS);
        }
    }
}
