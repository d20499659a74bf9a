/* See windows.h. Only the positions and signs of c, which is public, choose any address. */
#include "challenge.h"
#include "fields.h"

OPTION(WINDOW_UNROLL, WINDOW_UNROLL > 0 && 32 % WINDOW_UNROLL == 0, "1, 2, 4, 8, 16 or 32");

typedef void sweep(uint32_t *sums, const uint32_t *const window[WINDOW_GROUP]);

#define windows_add_small PQMCU_NAME(windows_add_small)
#define windows_subtract_small PQMCU_NAME(windows_subtract_small)
#define windows_add_wide PQMCU_NAME(windows_add_wide)
#define windows_subtract_wide PQMCU_NAME(windows_subtract_wide)
sweep windows_add_small, windows_subtract_small, windows_add_wide, windows_subtract_wide;

_Static_assert(2 * ETA * (SMALL_LANE_BITS == 4 ? 3 : WINDOW_GROUP) < 1 << SMALL_LANE_BITS &&
                   WINDOW_GROUP << D < 1 << WIDE_LANE_BITS,
               "a sweep's terms fit a lane");
_Static_assert(BETA < 1 << (2 * SMALL_LANE_BITS - 1), "a product fits two lanes");

void challenge_prepare(challenge_factor *out, const challenge *c) {
    *out = *c;
}

/* Stores word m of the first window, and the words that follow from it in later ones: each drops a
 * lane at the bottom, and takes in its negative at the top. */
ALWAYS_INLINE void extend(uint32_t *table, uint32_t word, unsigned bits, uint32_t offset) {
    table[0] = word;
    UNROLL(8)
    for (unsigned m = WINDOW_WORDS(bits); m <= N; m += WINDOW_WORDS(bits)) {
        word = ((2 * offset << (32 - bits)) - (word << (32 - bits))) | word >> bits;
        table[m] = word;
    }
}

/* The key's fields are the offset less the coefficient, which is how e starts. */
void challenge_prepare_small(small_factor *out, const uint8_t packed[SMALL_BYTES]) {
    enum { LANES = 32 / SMALL_LANE_BITS, WORDS = WINDOW_WORDS(SMALL_LANE_BITS) };
    for (unsigned m = 0; m < WORDS; m += 8, packed += SMALL_BITS) {
        uint32_t fields[LANES];
        UNROLL(8)
        for (unsigned lane = 0; lane < LANES; lane++) {
            fields[lane] = load_small_fields(packed + lane * (SMALL_BYTES / LANES));
        }
        for (unsigned n = 0; n < 8; n++) {
            uint32_t word = 0;
            UNROLL(8)
            for (unsigned lane = 0; lane < LANES; lane++) {
                word |= (fields[lane] & field_mask(SMALL_BITS)) << lane * SMALL_LANE_BITS;
                fields[lane] >>= SMALL_BITS;
            }
            extend(&out->table[m + n], word, SMALL_LANE_BITS, ETA);
        }
    }
}

void challenge_prepare_wide(wide_factor *out, const uint8_t packed[T0_BYTES]) {
    out->packed = packed;
}

/* Sweeps over the terms of c from `position` to `end`, with zeros to fill the last group. */
static void sum_terms(uint32_t *sums, const uint32_t *table, const uint8_t *position,
                      const uint8_t *end, sweep *sum_group) {
    static const uint32_t zeros[WINDOW_WORDS(WIDE_LANE_BITS)] = {0};
    while (position != end) {
        const uint32_t *window[WINDOW_GROUP];
        UNROLL(6)
        for (unsigned n = 0; n < WINDOW_GROUP; n++) {
            window[n] = position != end ? table + N - *position++ : zeros;
        }
        sum_group(sums, window);
    }
}

/* How many offsets each lane takes on. */
static inline uint32_t offsets_of(const challenge *c) {
    return 2u * c->positive - TAU;
}

/* Leaves the running sums of windows.S in `out`, having started them at `first` and `second`. */
ALWAYS_INLINE void sum_windows(poly *out, const challenge *c, const uint32_t *table, unsigned bits,
                               uint32_t first, uint32_t second, sweep *add, sweep *subtract) {
    uint32_t *sums = (uint32_t *)out->c;
    UNROLL(16)
    for (unsigned m = 0; m < WINDOW_WORDS(bits); m++) {
        sums[m] = first;
        sums[m + WINDOW_WORDS(bits)] = second;
    }
    sum_terms(sums, table, c->position, c->position + c->positive, add);
    sum_terms(sums, table, c->position + c->positive, c->position + TAU, subtract);
}

void challenge_times_small(poly *out, const challenge_factor *c, const small_factor *s) {
    enum { BITS = SMALL_LANE_BITS, SUM_BITS = 2 * BITS, WORDS = WINDOW_WORDS(BITS) };
    const uint32_t ones = UINT32_MAX / field_mask(SUM_BITS), signs = ones << (SUM_BITS - 1);

    /* With this, a lane is its product plus half its range, so none borrows from the next. */
    const uint32_t lift = (1 << (SUM_BITS - 1)) - offsets_of(c) * ETA;
    sum_windows(out, c, s->table, BITS, lift * ones, lift * (ones + (ones >> BITS)),
                windows_add_small, windows_subtract_small);
    UNROLL(4)
    for (unsigned m = 0; m < WORDS; m++) {
        coeff *const x = out->c + m;
        const uint32_t even = (uint32_t)x[0];
        const uint32_t odd = (uint32_t)x[WORDS] - (even >> SUM_BITS << BITS);
        UNROLL(8)
        for (unsigned lane = 0; lane < 32 / BITS; lane++) {
            const uint32_t word = (lane % 2 ? odd : even) ^ signs;
            x[lane * WORDS] =
                (int32_t)(word << (32 - (lane / 2 + 1) * SUM_BITS)) >> (32 - SUM_BITS);
        }
    }
}

/* The table stays on the stack, within STACK_WIPE_BYTES. */
void challenge_times_wide(poly *out, const challenge_factor *c, const wide_factor *t0) {
    enum { BITS = WIDE_LANE_BITS, WORDS = WINDOW_WORDS(BITS), OFFSET = 1 << (D - 1) };
    uint32_t table[TABLE_WORDS(BITS)];
    uint32_t *words = (uint32_t *)out->c;

    fields_read(out->c, t0->packed, N, (field_format){T0_BITS, 0, 1});
    UNROLL(4)
    for (unsigned m = 0; m < WORDS; m++) {
        extend(&table[m], words[m] | words[m + WORDS] << BITS, BITS, OFFSET);
    }
    const uint32_t start = 0 - offsets_of(c) * OFFSET;
    sum_windows(out, c, table, BITS, start + (start << BITS), start, windows_add_wide,
                windows_subtract_wide);
    UNROLL(4)
    for (unsigned m = 0; m < WORDS; m++) {
        words[m] -= words[m + WORDS] << BITS;
    }
}
