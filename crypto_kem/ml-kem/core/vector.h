/* The flow seam: a vector in the NTT domain, and its products with rows of the matrix and of keys.
 *
 * A flow is a folder with these functions and a vector_types.h, which defines `vector`. It may make
 * each entry once and keep it, or make it whenever it is needed. */
#ifndef PQMCU_ML_KEM_VECTOR_H
#define PQMCU_ML_KEM_VECTOR_H

#include <stdbool.h>

#include "ring.h"

/* Writes entry j, as ring_prepare takes it. */
typedef void entry_maker(poly *out, const uint8_t *source, unsigned j);

#include "vector_types.h"

/* `source` must stay as it is while the vector is in use. */
#define vector_open PQMCU_NAME(vector_open)
void vector_open(vector *v, entry_maker *make, const uint8_t *source);

/* Adds to the sum the product with row i of the matrix, or of its transpose. */
#define vector_times_matrix PQMCU_NAME(vector_times_matrix)
void vector_times_matrix(poly *sum, vector *v, const uint8_t rho[SEED_BYTES], unsigned i,
                         bool transposed);

/* The same for the K polynomials that a key starts with. */
#define vector_times_key PQMCU_NAME(vector_times_key)
void vector_times_key(poly *sum, vector *v, const uint8_t key[K * KEY_BYTES]);

#endif
