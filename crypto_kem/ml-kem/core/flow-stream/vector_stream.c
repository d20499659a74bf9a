/* One entry of the vector is held at a time, and a row passes by in runs. A product starts with the
 * entry that the last one ended with. */
#include "compiler.h"
#include "encode.h"
#include "hash.h"
#include "libc.h"
#include "sample.h"
#include "vector.h"

void vector_open(vector *v, entry_maker *make, const uint8_t *source) {
    v->make = make;
    v->source = source;
    v->held = K;
}

/* Makes the entry for term n of a product. */
ALWAYS_INLINE void advance(vector *v, unsigned n) {
    if (n > 0 || v->held == K) {
        v->held = (v->held ? v->held : K) - 1;
        v->make(&v->entry.p, v->source, v->held);
        ring_prepare(&v->entry);
    }
}

/* This and the next have frames of their own, which are gone while an entry is made. */
NEVER_INLINE static void add_sampled(poly *sum, const vector *v, const uint8_t rho[SEED_BYTES],
                                     unsigned i, bool transposed) {
    _Alignas(poly) coeff run[RING_RUN + SAMPLE_GROUP];
    shake xof;

    xof_begin(&xof, rho, i, v->held, transposed);
    for (unsigned first = 0, count = 0; first < N; first += RING_RUN) {
        count += sample_uniform(run + count, RING_RUN - count, &xof);
        ring_multiply_add(sum, run, &v->entry, first);
        count -= RING_RUN;
        memcpy(run, run + RING_RUN, SAMPLE_GROUP * sizeof(coeff));
    }
}

NEVER_INLINE static void add_encoded(poly *sum, const vector *v, const uint8_t *key) {
    _Alignas(poly) coeff run[RING_RUN];

    key += v->held * KEY_BYTES;
    for (unsigned first = 0; first < N; first += RING_RUN, key += RING_RUN / 8 * KEY_BITS) {
        decode_key(run, key, RING_RUN);
        ring_multiply_add(sum, run, &v->entry, first);
    }
}

void vector_times_matrix(poly *sum, vector *v, const uint8_t rho[SEED_BYTES], unsigned i,
                         bool transposed) {
    for (unsigned n = 0; n < K; n++) {
        advance(v, n);
        add_sampled(sum, v, rho, i, transposed);
    }
}

void vector_times_key(poly *sum, vector *v, const uint8_t key[K * KEY_BYTES]) {
    for (unsigned n = 0; n < K; n++) {
        advance(v, n);
        add_encoded(sum, v, key);
    }
}
