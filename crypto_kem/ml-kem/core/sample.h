/* The samplers (FIPS 203, section 4.2.2). Every function here is REPLACEABLE. Each reads a stream
 * that its caller has begun. */
#ifndef PQMCU_ML_KEM_SAMPLE_H
#define PQMCU_ML_KEM_SAMPLE_H

#include "params.h"
#include "shake.h"

/* SampleNTT reads this many candidates at once. They fill three lanes, a seventh of a block. */
#define SAMPLE_GROUP 16

/* Goes on with an entry of the matrix, in [0, q), by whole groups, until it has at least `wanted`
 * more coefficients. Returns how many it has. In: 0 < wanted <= N. `out` has room for
 * wanted + SAMPLE_GROUP, all of which may be written, and need only be aligned as a coeff is. */
#define sample_uniform PQMCU_NAME(sample_uniform)
unsigned sample_uniform(coeff *out, unsigned wanted, shake *xof);

/* SamplePolyCBD with eta1, from a PRF of which nothing has been read: s, e and y. */
#define sample_noise PQMCU_NAME(sample_noise)
void sample_noise(poly *out, shake *prf);

/* The same with eta2, added to what ring_intt gave: e1 and e2. */
#define sample_noise_add PQMCU_NAME(sample_noise_add)
void sample_noise_add(poly *sum, shake *prf);

#endif
