/* The products of matrix.h for a ring that owns the matrix, and sums a whole row at once.
 *
 * The ring includes this in one file, after what gives:
 *
 *   sum_stored(out, a, i, v)      out = row i of A times v, as ring_intt takes it
 *   sum_sampled(out, rho, i, v)   the same for a row that it samples, in a frame of its own
 *   SAMPLED_ROW_DEPTH             bytes of that frame and of those below it
 *   read_t1(out, packed)          t1, as ring_ntt is to get it */
#include "matrix.h"
#include "wipe.h"

/* The ring's. out += a v, where `a` is as ring_ntt leaves it. */
#define ring_add_product PQMCU_NAME(ring_add_product)
void ring_add_product(poly *out, const poly *a, const ntt_poly *v);

void matrix_row(poly *out, const matrix *a, unsigned i, const ntt_poly v[L]) {
    sum_stored(out, a, i, v);
    ring_intt(out);
}

/* The frames below the sampled row lie deeper than wipe_stack reaches. */
NEVER_INLINE static void wipe_below_sampled_row(void) {
    uint32_t area[SAMPLED_ROW_DEPTH / 4];
    wipe(area, sizeof area);
}

void matrix_row_sampled(poly *out, const uint8_t rho[SEED_BYTES], unsigned i, const ntt_poly v[L]) {
    sum_sampled(out, rho, i, v);
    ring_intt(out);
    if (i == K - 1) {
        wipe_below_sampled_row();
    }
}

NEVER_INLINE static void add_t1_product(poly *out, const uint8_t packed[T1_BYTES],
                                        const ntt_poly *c) {
    ntt_poly t1;
    read_t1(&t1.p, packed);
    ring_ntt(&t1, &t1.p);
    ring_add_product(out, &t1.p, c);
}

void matrix_row_public(poly *out, const uint8_t *pk, const matrix *a, unsigned i,
                       const ntt_poly v[L + 1]) {
    if (a) {
        sum_stored(out, a, i, v);
    } else {
        sum_sampled(out, pk, i, v);
    }
    add_t1_product(out, pk + PK_T1(i), &v[L]);
    ring_intt(out);
}
