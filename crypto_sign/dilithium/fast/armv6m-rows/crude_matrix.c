/* Whole rows of A times a vector, with one reduction for up to three products. */
#include "centred_sampler.h"
#include "encode.h"
#include "matrix.h"

#if !defined(RING_OWNS_MATRIX) || FLOW_PACKS_ROWS
#error "whole rows need flow-ram and the option RING_OWNS_MATRIX=1"
#endif

/* crude_rows.S. Turns what ring_ntt leaves into pairs. */
#define ring_prepare PQMCU_NAME(ring_prepare)
void ring_prepare(ntt_poly *v);

/* out = a times v. Out: -2^21 < x < 5 * 2^21, as from ring_add_product. */
#define ring_row PQMCU_NAME(ring_row)
void ring_row(poly *out, const interleaved_row *a, const ntt_poly v[L]);

void vector_set(ntt_poly *v, unsigned j, const poly *in) {
    ring_ntt(&v[j], in);
    ring_prepare(&v[j]);
}

void vector_set_public(ntt_poly *v, unsigned j, const poly *in) {
    vector_set(v, j, in);
}

static void sample_row(interleaved_row *a, const uint8_t rho[SEED_BYTES], unsigned i,
                       poly *scratch) {
    for (unsigned j = 0; j < L; j++) {
        shake xof;
        sample_uniform_begin(&xof, rho, i, j);
        sample_centred(a->c + j, N, (uint8_t *)scratch, &xof);
    }
}

void matrix_expand(matrix *a, const uint8_t rho[SEED_BYTES]) {
    poly scratch;
    for (unsigned i = 0; i < K; i++) {
        sample_row(&a->row[i], rho, i, &scratch);
    }
}

NEVER_INLINE static void sum_sampled(poly *out, const uint8_t rho[SEED_BYTES], unsigned i,
                                     const ntt_poly v[L]) {
    interleaved_row a;
    sample_row(&a, rho, i, out);
    ring_row(out, &a, v);
}

/* With room for the sampler's `shake` and the frames below. */
#define SAMPLED_ROW_DEPTH (sizeof(interleaved_row) + 1024)

ALWAYS_INLINE void sum_stored(poly *out, const matrix *a, unsigned i, const ntt_poly v[L]) {
    ring_row(out, &a->row[i], v);
}

ALWAYS_INLINE void read_t1(poly *out, const uint8_t packed[T1_BYTES]) {
    decode_t1(out, packed);
}

#include "whole_rows_define.h"
