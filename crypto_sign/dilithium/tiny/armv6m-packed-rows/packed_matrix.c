/* An entry of A, through a short buffer into a packed row. */
#include "centred_sampler.h"
#include "matrix.h"

/* packed_row.S. Adds a[n] b[n] to `count` coefficients of a packed row, a positive multiple of 4.
 * In: |a| <= 2^22, and b from ring_ntt. */
#define row_add_products PQMCU_NAME(row_add_products)
void row_add_products(uint8_t *row, const coeff *a, const coeff *b, unsigned count);

_Static_assert(SAMPLER_STRIDE == 1 && FLOW_PACKS_ROWS, "this needs flow-stream and a plain ring");

#define RUN 32

void matrix_accumulate(stored_row *sum, const uint8_t rho[SEED_BYTES], unsigned i, unsigned j,
                       const ntt_poly *v) {
    coeff run[RUN];
    shake xof;
    sample_uniform_begin(&xof, rho, i, j);
    for (unsigned first = 0; first < N; first += RUN) {
        sample_centred(run, RUN, (uint8_t *)run + RUN, &xof);
        row_add_products(sum->bytes + 3 * first, run, v->p.c + first, RUN);
    }
}

void matrix_accumulate_public(stored_row *sum, const uint8_t rho[SEED_BYTES], unsigned i,
                              unsigned j, const ntt_poly *v) {
    matrix_accumulate(sum, rho, i, j, v);
}
