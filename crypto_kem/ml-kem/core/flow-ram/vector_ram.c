/* The vector is kept whole, and so is one row at a time. */
#include "compiler.h"
#include "encode.h"
#include "hash.h"
#include "vector.h"

void vector_open(vector *v, entry_maker *make, const uint8_t *source) {
    for (unsigned j = 0; j < K; j++) {
        make(&v->entries[j].p, source, j);
        ring_prepare(&v->entries[j]);
    }
}

NEVER_INLINE void vector_times_matrix(poly *sum, vector *v, const uint8_t rho[SEED_BYTES],
                                      unsigned i, bool transposed) {
    shake xof;
    for (unsigned j = 0; j < K; j++) {
        xof_begin(&xof, rho, i, j, transposed);
        sample_uniform(&v->row.all[j * N], N, &xof);
    }
    ring_dot(sum, v->row.polys, v->entries);
}

void vector_times_key(poly *sum, vector *v, const uint8_t key[K * KEY_BYTES]) {
    for (unsigned j = 0; j < K; j++) {
        decode_key(v->row.polys[j].c, key + j * KEY_BYTES, N);
    }
    ring_dot(sum, v->row.polys, v->entries);
}
