#include <arm_neon.h>

#include "challenge.h"
#include "compiler.h"
#include "encode.h"

/* How many terms a narrow lane can hold. */
#define SMALL_TERMS (INT8_MAX / ETA)
#define WIDE_TERMS (INT16_MAX >> (D - 1))
_Static_assert(TAU <= 2 * SMALL_TERMS, "two sums of bytes cover the challenge");

void challenge_prepare(challenge_factor *out, const challenge *c) {
    for (unsigned n = 0; n < TAU; n++) {
        out->start[n] = (uint16_t)((n < c->positive ? N : 2 * N) - c->position[n]);
    }
}

/* Not inlined, so that their polynomials lie where wipe_stack reaches. */

NEVER_INLINE void challenge_prepare_small(small_factor *out, const uint8_t packed[SMALL_BYTES]) {
    poly s;
    decode_small(&s, packed);
    for (unsigned n = 0; n < N; n++) {
        out->c[N + n] = (int8_t)s.c[n];
        out->c[n] = out->c[2 * N + n] = (int8_t)-s.c[n];
    }
}

NEVER_INLINE void challenge_prepare_wide(wide_factor *out, const uint8_t packed[T0_BYTES]) {
    poly t0;
    decode_t0(&t0, packed);
    for (unsigned n = 0; n < N; n++) {
        out->c[N + n] = (int16_t)t0.c[n];
        out->c[n] = out->c[2 * N + n] = (int16_t)-t0.c[n];
    }
}

/* Terms `first` up to `end` of c s, at most SMALL_TERMS of them, added to `out` unless they are
 * the first. */
ALWAYS_INLINE void small_terms(poly *out, const challenge_factor *c, const small_factor *s,
                               unsigned first, unsigned end) {
    int8x16_t sums[N / 16] = {0};
    for (unsigned term = first; term < end; term++) {
        const int8_t *shifted = s->c + c->start[term];
        UNROLL(16)
        for (unsigned v = 0; v < N / 16; v++) {
            sums[v] += vld1q_s8(shifted + 16 * v);
        }
    }
    UNROLL(32)
    for (unsigned v = 0; v < N / 8; v++) {
        coeff *at = out->c + 8 * v;
        int16x8_t sum = v % 2 ? vmovl_high_s8(sums[v / 2]) : vmovl_s8(vget_low_s8(sums[v / 2]));
        int16x4_t low = vget_low_s16(sum);
        vst1q_s32(at, first ? vaddw_s16(vld1q_s32(at), low) : vmovl_s16(low));
        vst1q_s32(at + 4, first ? vaddw_high_s16(vld1q_s32(at + 4), sum) : vmovl_high_s16(sum));
    }
}

void challenge_times_small(poly *out, const challenge_factor *c, const small_factor *s) {
    small_terms(out, c, s, 0, TAU < SMALL_TERMS ? TAU : SMALL_TERMS);
    if (TAU > SMALL_TERMS) {
        small_terms(out, c, s, SMALL_TERMS, TAU);
    }
}

void challenge_times_wide(poly *out, const challenge_factor *c, const wide_factor *t0) {
    enum { VECTORS = 8 }; /* of partial sums, which with their totals fill 24 registers */
    for (unsigned n = 0; n < N; n += 8 * VECTORS) {
        int32x4_t totals[2 * VECTORS] = {0};
        for (unsigned first = 0; first < TAU; first += WIDE_TERMS) {
            const unsigned end = first + WIDE_TERMS < TAU ? first + WIDE_TERMS : TAU;
            int16x8_t sums[VECTORS] = {0};
            UNROLL(1)
            for (unsigned term = first; term < end; term++) {
                const int16_t *shifted = t0->c + n + c->start[term];
                UNROLL(8)
                for (unsigned v = 0; v < VECTORS; v++) {
                    sums[v] += vld1q_s16(shifted + 8 * v);
                }
            }
            UNROLL(8)
            for (unsigned v = 0; v < VECTORS; v++) {
                totals[2 * v] = vaddw_s16(totals[2 * v], vget_low_s16(sums[v]));
                totals[2 * v + 1] = vaddw_high_s16(totals[2 * v + 1], sums[v]);
            }
        }
        UNROLL(16)
        for (unsigned v = 0; v < 2 * VECTORS; v++) {
            vst1q_s32(out->c + n + 4 * v, totals[v]);
        }
    }
}
