/* See challenge_types.h. Only the positions and signs of c, which is public, choose any address. */
#include "challenge.h"
#include "compiler.h"
#include "encode.h"
#include "wipe.h"

_Static_assert(128 > WINDOW_BATCH * ETA, "a batch fits a lane");

/* window_sums.S. sums[m] = the sum of word m of each window, for m < words, a multiple of 8. */
#define windows_sum PQMCU_NAME(windows_sum)
void windows_sum(void *sums, const void *table, const uint32_t *starts, unsigned words);

enum { WORDS = N / 4 };

void challenge_prepare(challenge_factor *out, const challenge *c) {
    for (unsigned t = 0; t < TAU; t++) {
        out->all[t] = 4 * ((t < c->positive ? 2u * N : N) - c->position[t]) % (8 * N);
    }
    out->all[TAU] = UINT32_MAX;
    const uint32_t *start = out->all;
    for (unsigned b = 0; b < WINDOW_BATCHES; b++) {
        for (unsigned t = 0; t < WINDOW_BATCH; t++) {
            out->batch[b][t] = *start++;
        }
        out->batch[b][WINDOW_BATCH] = UINT32_MAX;
    }
}

void challenge_prepare_small(small_factor *out, const uint8_t packed[SMALL_BYTES]) {
    poly s;
    decode_small(&s, packed);
    for (unsigned m = 0; m < WORDS; m++) {
        uint32_t word = 0;
        UNROLL(4)
        for (unsigned lane = 0; lane < 4; lane++) {
            word += (uint32_t)s.c[m + lane * WORDS] << 8 * lane;
        }
        out->table[m + 2 * N] = word;
        /* Each step drops a lane at the bottom, and takes in its negative at the top. */
        UNROLL(4)
        for (unsigned at = 0; at < N; at += WORDS) {
            out->table[m + at] = word;
            out->table[m + at + N] = 0 - word;
            word = (uint32_t)((int32_t)(word + 128) >> 8) - (word << 24);
        }
    }
}

void challenge_prepare_wide(wide_factor *out, const uint8_t packed[T0_BYTES]) {
    out->packed = packed;
}

/* A negative lane has borrowed from the next, which adding half of each lane's range undoes. */
void challenge_times_small(poly *out, const challenge_factor *c, const small_factor *s) {
    uint32_t sums[WINDOW_BATCHES][WORDS];
    for (unsigned b = 0; b < WINDOW_BATCHES; b++) {
        windows_sum(sums[b], s->table, c->batch[b], WORDS);
        for (unsigned m = 0; m < WORDS; m++) {
            sums[b][m] += 0x80808080;
        }
    }
    UNROLL(4)
    for (unsigned lane = 0; lane < 4; lane++) {
        const uint8_t *byte = (const uint8_t *)sums + lane;
        UNROLL(8)
        for (unsigned m = 0; m < WORDS; m++) {
            const coeff second = WINDOW_BATCHES == 2 ? byte[4 * (m + WORDS)] : 0;
            out->c[m + lane * WORDS] = byte[4 * m] + second - 128 * WINDOW_BATCHES;
        }
    }
}

NEVER_INLINE static void sum_wide(poly *out, const challenge_factor *c, const wide_factor *t0) {
    poly table[3];
    decode_t0(&table[0], t0->packed);
    UNROLL(8)
    for (unsigned n = 0; n < N; n++) {
        table[1].c[n] = -table[0].c[n];
        table[2].c[n] = table[0].c[n];
    }
    windows_sum(out, table, c->all, N);
}

/* That table lies deeper than wipe_stack reaches. The 256 bytes allow for the frames below it. */
NEVER_INLINE static void wipe_below_table(void) {
    uint32_t area[3 * N + 256 / 4];
    wipe(area, sizeof area);
}

void challenge_times_wide(poly *out, const challenge_factor *c, const wide_factor *t0) {
    sum_wide(out, c, t0);
    wipe_below_table();
}
