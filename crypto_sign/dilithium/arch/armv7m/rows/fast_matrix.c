/* Whole rows of A times a vector. Entries are sampled straight from the Keccak state, and each sum
 * of products is reduced once. */
#include "fields.h"
#include "matrix.h"
#include "sample.h"

#if !defined(RING_OWNS_MATRIX) || FLOW_PACKS_ROWS
#error "whole rows need flow-ram and the option RING_OWNS_MATRIX=1"
#endif

/* Makes a transform fit to be `v` below. */
#define ring_prepare PQMCU_NAME(ring_prepare)
void ring_prepare(ntt_poly *v);

/* out = the sum of a[j] v[j] over L terms, or over the first ROW_HEAD; and out += the sum over the
 * other terms. In: -q / 2 - 1 < a < 2^22. Out: as ring_intt takes it. */
#define ring_row PQMCU_NAME(ring_row)
#define ring_row_head PQMCU_NAME(ring_row_head)
#define ring_row_tail PQMCU_NAME(ring_row_tail)
void ring_row(poly *out, const poly a[L], const ntt_poly v[L]);
void ring_row_head(poly *out, const poly *a, const ntt_poly *v);
void ring_row_tail(poly *out, const poly *a, const ntt_poly *v);

void vector_set(ntt_poly *v, unsigned j, const poly *in) {
    ring_ntt(&v[j], in);
#if PREPARED_BYTES > 4 * N
    ring_prepare(&v[j]);
#endif
}

/* Nothing here would be quicker for taking a time that depends on the data. Entry L is -2^d c. */
void vector_set_public(ntt_poly *v, unsigned j, const poly *in) {
    if (j == L && CHALLENGE_SCALE != 1 << D) {
        UNROLL(4)
        for (unsigned n = 0; n < N; n++) {
            v[L].p.c[n] = (in->c[n] >> D) * CHALLENGE_SCALE;
        }
        in = &v[L].p;
    }
    vector_set(v, j, in);
}

/* Entries `first` to `end` of row i, one after another. */
static void sample_entries(coeff *out, const uint8_t rho[SEED_BYTES], unsigned i, unsigned first,
                           unsigned end) {
    for (unsigned j = first; j < end; j++, out += N) {
        shake xof;
        sample_uniform_begin(&xof, rho, i, j);
        for (coeff *next = out; next < out + N;) {
            keccak_permute(&xof.state);
            sample_groups(&next, &xof.state, out + N, 0);
        }
    }
}

void matrix_expand(matrix *a, const uint8_t rho[SEED_BYTES]) {
    for (unsigned i = 0; i < K; i++) {
        sample_entries(a->sampled + i * L * N, rho, i, 0, L);
    }
}

NEVER_INLINE static void sum_sampled(poly *out, const uint8_t rho[SEED_BYTES], unsigned i,
                                     const ntt_poly v[L]) {
    union {
        coeff sampled[ROW_HEAD * N + SAMPLER_GROUP];
        poly entry[ROW_HEAD];
    } a;
    sample_entries(a.sampled, rho, i, 0, ROW_HEAD);
#if ROW_HEAD == L
    ring_row(out, a.entry, v);
#else
    ring_row_head(out, a.entry, v);
    sample_entries(a.sampled, rho, i, ROW_HEAD, L);
    ring_row_tail(out, a.entry, v + ROW_HEAD);
#endif
}

/* With room for the sampler's overrun, its `shake` and the frames below. */
#define SAMPLED_ROW_DEPTH (ROW_HEAD * sizeof(poly) + 768)

ALWAYS_INLINE void sum_stored(poly *out, const matrix *a, unsigned i, const ntt_poly v[L]) {
    ring_row(out, a->entry[i], v);
}

ALWAYS_INLINE void read_t1(poly *out, const uint8_t packed[T1_BYTES]) {
    fields_read(out->c, packed, N, (field_format){T1_BITS, 0, T1_SCALE});
}

#include "whole_rows_define.h"
