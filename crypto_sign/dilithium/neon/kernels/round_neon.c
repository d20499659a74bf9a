/* round.h and hints_encode, four coefficients at a time. */
#include "decompose.h"
#include "encode.h"
#include "fields_neon.h"
#include "hint.h"
#include "round.h"

_Static_assert(RING_INTT_BOUND == Q, "inverse transforms need only be lifted");

/* In: -q <= x < q. Out: in [0, q). Read without a sign, a negative x is the larger. */
ALWAYS_INLINE int32x4_t lift_four(int32x4_t x) {
    return (int32x4_t)vminq_u32((uint32x4_t)x, (uint32x4_t)(x + Q));
}

/* The high bits of 0 <= r < q, but HIGH_COUNT in the top interval, where they wrap to 0. This is
 * floor(x / alpha) for x = r + gamma2 - 1 < 2^24, as x ceil(2^48 / alpha) / 2^48, whose error is
 * below 2^-24 < 1 / alpha. */
ALWAYS_INLINE int32x4_t unwrapped_high(int32x4_t r) {
    return vqdmulhq_n_s32(r + (GAMMA2 - 1), (int32_t)((INT64_C(1) << 48) / ALPHA + 1)) >> 17;
}

/* The largest magnitude of all lanes is below `bound`. */
ALWAYS_INLINE bool below(int32x4_t magnitudes, int32_t bound) {
    return (uint32_t)(vmaxvq_s32(magnitudes) - bound) >> 31;
}

NEVER_INLINE void round_add_small(poly *t, const uint8_t s2[SMALL_BYTES]) {
    poly s;
    decode_small(&s, s2);
    UNROLL(8)
    for (unsigned n = 0; n < N; n += 4) {
        /* ring_types.h leaves room for s2 below q. */
        vst1q_s32(t->c + n, lift_four(vld1q_s32(t->c + n) + vld1q_s32(s.c + n)));
    }
}

/* Writes w1, a byte each, and the tagged low bits too unless `low` is NULL. */
ALWAYS_INLINE void decompose_all(uint8_t w1[N], stored_row *low, const poly *w) {
    for (unsigned n = 0; n < N; n += 16) {
        int32x4_t r[4], high[4];
        UNROLL(4)
        for (unsigned v = 0; v < 4; v++) {
            r[v] = lift_four(vld1q_s32(w->c + n + 4 * v));
            high[v] = unwrapped_high(r[v]);
        }
        uint8x16_t bytes = narrow(high);
        vst1q_u8(w1 + n, vminq_u8(bytes, bytes - HIGH_COUNT));
        if (low == NULL) {
            continue;
        }
        UNROLL(4)
        for (unsigned v = 0; v < 4; v++) {
            /* Where the high bits wrap, the low bits lose 1 and gain the tag. */
            int32x4_t rest = vmlsq_n_s32(r[v], high[v], ALPHA);
            vst1q_s32(low->c + n + 4 * v, rest + rest + (high[v] == HIGH_COUNT) - (high[v] == 0));
        }
    }
}

NEVER_INLINE void round_commit(stored_row *low, poly *w) {
    uint8_t w1[N];
    decompose_all(w1, low, w);
    pack_narrow((uint8_t *)w, w1, W1_BITS);
}

void round_use_hints(poly *w, const uint8_t *positions, unsigned count) {
    uint8_t w1[N];
    decompose_all(w1, NULL, w);
    for (unsigned h = 0; h < count; h++) {
        decomposed parts = decompose(lift(w->c[positions[h]]));
        w1[positions[h]] =
            (uint8_t)(parts.high + (parts.low > 0 ? 1 : HIGH_COUNT - 1)) % HIGH_COUNT;
    }
    pack_narrow((uint8_t *)w, w1, W1_BITS);
}

bool round_low_fits(stored_row *low, const poly *cs2) {
    int32x4_t largest = {0};
    UNROLL(8)
    for (unsigned n = 0; n < N; n += 4) {
        int32x4_t tagged = vld1q_s32(low->c + n) - 2 * vld1q_s32(cs2->c + n);
        vst1q_s32(low->c + n, tagged);
        largest = vmaxq_s32(largest, vabsq_s32(tagged >> 1));
    }
    return below(largest, GAMMA2 - BETA);
}

bool round_norm_below(const poly *p, int32_t bound) {
    int32x4_t largest = {0};
    UNROLL(16)
    for (unsigned n = 0; n < N; n += 4) {
        largest = vmaxq_s32(largest, vabsq_s32(vld1q_s32(p->c + n)));
    }
    return below(largest, bound);
}

unsigned round_make_hints(stored_row *low, const poly *ct0) {
    int32x4_t count = {0};
    UNROLL(8)
    for (unsigned n = 0; n < N; n += 4) {
        /* There is no hint from 1 - 2 gamma2 to 1 + 2 gamma2. */
        int32x4_t tagged = vld1q_s32(low->c + n) + 2 * vld1q_s32(ct0->c + n);
        int32x4_t hints = (vabdq_s32(tagged, vdupq_n_s32(1)) > 2 * GAMMA2) & 1;
        vst1q_s32(low->c + n, hints);
        count += hints;
    }
    return (unsigned)vaddvq_s32(count);
}

void hints_encode(uint8_t out[HINT_BYTES], const stored_row bits[K]) {
    unsigned count = 0;
    memset(out, 0, OMEGA);
    for (unsigned i = 0; i < K; i++) {
        for (unsigned n = 0; n < N; n += 16) {
            const uint16x8_t pairs = (uint16x8_t)narrow(vld1q_s32_x4(bits[i].c + n).val);
            /* Hint n + j becomes bit 4 j. */
            uint64_t set = ((uint64x1_t)vmovn_u16(pairs | pairs >> 4))[0];
            for (; set != 0; set &= set - 1) {
                out[count++] = (uint8_t)(n + (unsigned)__builtin_ctzll(set) / 4);
            }
        }
        out[OMEGA + i] = (uint8_t)count;
    }
}
