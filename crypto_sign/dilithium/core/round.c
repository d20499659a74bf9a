#include "round.h"

#include "decompose.h"
#include "encode.h"
#include "fields.h"

REPLACEABLE void round_add_small(poly *t, const uint8_t s2[SMALL_BYTES]) {
    for (coeff *x = t->c; x != t->c + N; x += 8, s2 += SMALL_BITS) {
        uint32_t fields = load_small_fields(s2);
        UNROLL(8)
        for (unsigned n = 0; n < 8; n++, fields >>= SMALL_BITS) {
            int32_t s = ETA - (int32_t)(fields & field_mask(SMALL_BITS));
            x[n] = (coeff)canonical(x[n] + s, ETA);
        }
    }
}

REPLACEABLE void round_commit(stored_row *low, poly *w) {
    UNROLL(4)
    for (unsigned n = 0; n < N; n++) {
        decomposed parts = decompose(canonical(w->c[n], 0));
        row_set(low, n, 2 * parts.low - sign_mask(parts.high - 1));
        w->c[n] = (coeff)parts.high;
    }
    encode_w1((uint8_t *)w, w);
}

REPLACEABLE bool round_low_fits(stored_row *low, const poly *cs2) {
    const int32_t largest = GAMMA2 - BETA - 1;
    int32_t failed = 0;
    UNROLL(4)
    for (unsigned n = 0; n < N; n++) {
        int32_t tagged = row_get(low, n) - 2 * (int32_t)cs2->c[n];
        row_set(low, n, tagged);
        failed |= outside(tagged, -2 * largest, 2 * largest + 1);
    }
    return !((uint32_t)failed >> 31);
}

REPLACEABLE bool round_norm_below(const poly *p, int32_t bound) {
    int32_t failed = 0;
    UNROLL(8)
    for (unsigned n = 0; n < N; n++) {
        failed |= outside(p->c[n], 1 - bound, bound - 1);
    }
    return !((uint32_t)failed >> 31);
}

REPLACEABLE unsigned round_make_hints(stored_row *low, const poly *ct0) {
    unsigned count = 0;
    UNROLL(4)
    for (unsigned n = 0; n < N; n++) {
        int32_t tagged = row_get(low, n) + 2 * (int32_t)ct0->c[n];
        int32_t hint = -sign_mask(outside(tagged, 1 - 2 * GAMMA2, 2 * GAMMA2 + 1));
        row_set(low, n, hint);
        count += (unsigned)hint;
    }
    return count;
}

REPLACEABLE void round_subtract_ct1(poly *ct1, const stored_row *az) {
    UNROLL(4)
    for (unsigned n = 0; n < N; n++) {
        /* |c t1| <= 60 * 1023 < 2^16, so the difference is within 2^30. */
        ct1->c[n] = (coeff)lift(reduce(row_get(az, n) - ct1->c[n] * (INT32_C(1) << D)));
    }
}

REPLACEABLE void round_use_hints(poly *w, const uint8_t *positions, unsigned count) {
    for (unsigned h = 0; h < count; h++) {
        coeff *x = &w->c[positions[h]];
        *x = hinted(canonical(*x, 0));
    }
    UNROLL(4)
    for (unsigned n = 0; n < N; n++) {
        w->c[n] = (coeff)decompose(canonical(w->c[n], 0)).high;
    }
    encode_w1((uint8_t *)w, w);
}
