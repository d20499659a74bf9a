/* c is tau signed powers of x, so c p is a sum of tau rotations of p. Each block of the product is
 * gathered in registers, several coefficients to a word, from a narrow copy of p. Only the
 * positions and signs of c steer anything.
 *
 * With |x| <= bound, the copy holds the fields bound - x. It runs on past N with the start of -p,
 * so that no block has to wrap. */
#include "challenge.h"
#include "fields.h"

REPLACEABLE void challenge_prepare(challenge_factor *out, const challenge *c) {
    *out = *c;
}

REPLACEABLE void challenge_prepare_public(challenge_factor *out, const challenge *c) {
    challenge_prepare(out, c);
}

enum { WORDS = 8, BLOCK_BYTES = 4 * WORDS };

/* Adds terms `start` to `end` of the product to its block at `first`. */
ALWAYS_INLINE void add_batch(coeff *out, const uint8_t *fields, unsigned bits, uint32_t bound,
                             const challenge *c, unsigned first, unsigned start, unsigned end) {
    const uint32_t each_lane = UINT32_MAX / field_mask(bits), half = UINT32_C(1) << (bits - 1);
    uint32_t sum[WORDS] = {0};
    uint32_t surplus = 0; /* added terms less subtracted ones: each brings a bound along */
    UNROLL(1)
    for (unsigned t = start; t < end; t++) {
        const uint8_t *from = fields + (first - c->position[t]) % N * (bits / 8);
        if ((t >= c->positive) != (first < c->position[t])) {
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
        uint32_t biased = (half + surplus * bound) * each_lane - sum[w];
        UNROLL(4)
        for (unsigned n = 0; n < 32 / bits; n++, biased >>= bits, out++) {
            *out = (coeff)((start == 0 ? 0 : *out) + (int32_t)((biased & field_mask(bits)) - half));
        }
    }
}

/* Carries between the lanes of a word cancel in the end, provided that each lane's true sum fits
 * it. That sets how many terms go in a batch. */
ALWAYS_INLINE void multiply_block(coeff *out, const uint8_t *fields, unsigned bits, uint32_t bound,
                                  const challenge *c, unsigned first) {
    const unsigned batch = (unsigned)(field_mask(bits - 1) / bound);
    UNROLL(1)
    for (unsigned start = 0; start < TAU; start += batch) {
        add_batch(out, fields, bits, bound, c, first, start,
                  start + batch < TAU ? start + batch : TAU);
    }
}

ALWAYS_INLINE void run_on(uint8_t *fields, unsigned bits, uint32_t bound) {
    const uint32_t negator = 2 * bound * (UINT32_MAX / field_mask(bits));
    for (unsigned at = 0; at < BLOCK_BYTES; at += 4) {
        store32(fields + N * bits / 8 + at, negator - load32(fields + at));
    }
}

/* The 16-bit copy takes the first half of the polynomial's own memory, and the low 16 bits of the
 * product take the second. Block 0 comes last, since it lands on the end of the copy. */
ALWAYS_INLINE void multiply_wide(poly *p, int32_t bound, const challenge *c) {
    enum { BLOCK = BLOCK_BYTES / 2 };
    _Static_assert(sizeof(poly) == 4 * N, "both halves must fit");
    uint8_t *const fields = (uint8_t *)p, *const low = fields + 2 * N;
    int8_t high[N];

    UNROLL(4)
    for (unsigned n = 0; n < N; n++) {
        store16(fields + 2 * n, (uint16_t)(bound - p->c[n]));
    }
    run_on(fields, 16, (uint32_t)bound);
    for (unsigned end = N; end > 0; end -= BLOCK) {
        coeff block[BLOCK];
        multiply_block(block, fields, 16, (uint32_t)bound, c, end - BLOCK);
        for (unsigned n = end - BLOCK; n < end; n++) {
            store16(low + 2 * n, (uint16_t)block[n % BLOCK]);
            high[n] = (int8_t)(block[n % BLOCK] >> 16);
        }
    }
    UNROLL(4)
    for (unsigned n = 0; n < N; n++) {
        p->c[n] = high[n] * 65536 + load16(low + 2 * n);
    }
}

REPLACEABLE void challenge_times(ntt_poly *p, const challenge_factor *c) {
    multiply_wide(&p->p, 1 << (D - 1), c);
}

REPLACEABLE void challenge_times_public(ntt_poly *p, const challenge_factor *c) {
    multiply_wide(&p->p, (1 << T1_BITS) - 1, c);
}

REPLACEABLE void challenge_times_packed_small(ntt_poly *out, const challenge_factor *c,
                                              const uint8_t packed[SMALL_BYTES]) {
    _Alignas(4) uint8_t fields[N + BLOCK_BYTES];
    for (unsigned at = 0; at < N; at += 8, packed += SMALL_BITS) {
        uint32_t eight = load_small_fields(packed);
        UNROLL(8)
        for (unsigned n = 0; n < 8; n++, eight >>= SMALL_BITS) {
            fields[at + n] = (uint8_t)(eight & field_mask(SMALL_BITS));
        }
    }
    run_on(fields, 8, ETA);
    for (unsigned first = 0; first < N; first += BLOCK_BYTES) {
        multiply_block(out->p.c + first, fields, 8, ETA, c, first);
    }
}
