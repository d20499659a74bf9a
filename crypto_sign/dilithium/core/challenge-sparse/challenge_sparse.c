/* c is tau signed powers of x, so c p is a sum of tau rotations of p. Each block of the product is
 * gathered in registers from a narrow copy of p. The copy runs on past N with the start of -p, so
 * that no block has to wrap. Only the positions and signs of c steer anything. */
#include <stdbool.h>

#include "challenge.h"
#include "fields.h"

REPLACEABLE void challenge_prepare(challenge_factor *out, const challenge *c) {
    *out = *c;
}

REPLACEABLE void challenge_prepare_public(challenge_factor *out, const challenge *c) {
    challenge_prepare(out, c);
}

/* Where term t of c reads for the block at `first`, and whether it subtracts. */
ALWAYS_INLINE unsigned source(const challenge *c, unsigned t, unsigned first, bool *subtracts) {
    *subtracts = (t >= c->positive) != (first < c->position[t]);
    return (first - c->position[t]) % N;
}

/* The 16-bit copy takes the first half of the polynomial's own memory, and the low 16 bits of the
 * product take the second. Block 0 comes last, since it lands on the end of the copy. */
REPLACEABLE void challenge_times(ntt_poly *p, const challenge_factor *c) {
    enum { BLOCK = 8 };
    _Static_assert(sizeof(poly) == 4 * N, "both halves must fit");
    uint8_t *const copy = (uint8_t *)&p->p, *const low = copy + 2 * N;
    int8_t high[N];

    UNROLL(4)
    for (unsigned n = 0; n < N; n++) {
        store16(copy + 2 * n, (uint16_t)p->p.c[n]);
    }
    for (unsigned n = 0; n < BLOCK; n++) {
        store16(copy + 2 * (N + n), (uint16_t)(0u - load16(copy + 2 * n)));
    }
    for (unsigned end = N; end > 0; end -= BLOCK) {
        const unsigned first = end - BLOCK;
        int32_t sum[BLOCK] = {0};
        for (unsigned t = 0; t < TAU; t++) {
            bool subtracts;
            const uint8_t *from = copy + 2 * source(c, t, first, &subtracts);
            if (subtracts) {
                UNROLL(8)
                for (unsigned n = 0; n < BLOCK; n++) {
                    sum[n] -= (int16_t)load16(from + 2 * n);
                }
            } else {
                UNROLL(8)
                for (unsigned n = 0; n < BLOCK; n++) {
                    sum[n] += (int16_t)load16(from + 2 * n);
                }
            }
        }
        UNROLL(8)
        for (unsigned n = 0; n < BLOCK; n++) {
            store16(low + 2 * (first + n), (uint16_t)sum[n]);
            high[first + n] = (int8_t)(sum[n] >> 16);
        }
    }
    UNROLL(4)
    for (unsigned n = 0; n < N; n++) {
        p->p.c[n] = (int32_t)high[n] * 65536 + load16(low + 2 * n);
    }
}

REPLACEABLE void challenge_times_public(ntt_poly *p, const challenge_factor *c) {
    challenge_times(p, c);
}

/* Small coefficients go four to a word, as their fields eta - s. Carries between the bytes cancel
 * in the end, provided that each byte's true sum stays within +-127: so BATCH terms at a time. */
enum { WORDS = 8, BLOCK_BYTES = 4 * WORDS, BATCH = 127 / ETA };
#define EACH_BYTE UINT32_C(0x01010101)

static inline void add_batch(coeff out[BLOCK_BYTES], const uint8_t *fields, const challenge *c,
                             unsigned first, unsigned start, unsigned end) {
    uint32_t sum[WORDS] = {0};
    uint32_t surplus = 0; /* added terms less subtracted ones: each brings an eta along */
    for (unsigned t = start; t < end; t++) {
        bool subtracts;
        const uint8_t *from = fields + source(c, t, first, &subtracts);
        if (subtracts) {
            surplus--;
            UNROLL(8)
            for (unsigned w = 0; w < WORDS; w++) {
                sum[w] -= load32(from + 4 * w);
            }
        } else {
            surplus++;
            UNROLL(8)
            for (unsigned w = 0; w < WORDS; w++) {
                sum[w] += load32(from + 4 * w);
            }
        }
    }
    UNROLL(8)
    for (unsigned w = 0; w < WORDS; w++) {
        uint32_t biased = (128 + surplus * ETA) * EACH_BYTE - sum[w];
        UNROLL(4)
        for (unsigned n = 0; n < 4; n++, biased >>= 8) {
            int32_t earlier = start == 0 ? 0 : out[4 * w + n];
            out[4 * w + n] = (coeff)(earlier + (int32_t)(biased & 0xff) - 128);
        }
    }
}

REPLACEABLE void challenge_times_packed_small(ntt_poly *out, const challenge_factor *c,
                                              const uint8_t packed[SMALL_BYTES]) {
    uint8_t fields[N + BLOCK_BYTES];
    for (unsigned at = 0; at < N; at += 8, packed += SMALL_BITS) {
        uint32_t eight = load_small_fields(packed);
        UNROLL(8)
        for (unsigned n = 0; n < 8; n++, eight >>= SMALL_BITS) {
            fields[at + n] = (uint8_t)(eight & field_mask(SMALL_BITS));
        }
    }
    for (unsigned at = 0; at < BLOCK_BYTES; at += 4) {
        store32(fields + N + at, 2 * ETA * EACH_BYTE - load32(fields + at));
    }
    for (unsigned first = 0; first < N; first += BLOCK_BYTES) {
        for (unsigned start = 0; start < TAU; start += BATCH) {
            unsigned end = start + BATCH < TAU ? start + BATCH : TAU;
            add_batch(out->p.c + first, fields, c, first, start, end);
        }
    }
}
