/* The ring seam: Z_q[x] / (x^256 + 1) through the NTT (FIPS 203, section 4.3).
 *
 * A ring is a folder with the three functions marked "required" and a ring_types.h, which gives:
 *
 *   factor            a struct that starts with `poly p`; the rest is the ring's own, such as what
 *                     it precomputes for its products
 *   RING_NTT_BOUND    ring_ntt returns |x| < RING_NTT_BOUND <= 2^15
 *   RING_INTT_BOUND   ring_intt returns |x| < RING_INTT_BOUND <= 2^15 - q
 *
 * Transforms and sums hold the standard's values modulo q, in the standard's order. A sum starts as
 * zero or as the transform of noise, and takes up to K products. Everything is constant-time. */
#ifndef PQMCU_ML_KEM_RING_H
#define PQMCU_ML_KEM_RING_H

#include "params.h"

/* How many coefficients ring_multiply_add takes at once. */
#define RING_RUN 32

#ifndef __ASSEMBLER__
#include "ring_types.h"

/* Required. In: noise, with |x| <= 3, or 0 <= x < q. */
#define ring_ntt PQMCU_NAME(ring_ntt)
void ring_ntt(poly *p);

/* Makes a factor of b->p, which comes from ring_ntt or has 0 <= x < 2^12. It may change the form of
 * b->p. By default it does nothing. */
#define ring_prepare PQMCU_NAME(ring_prepare)
void ring_prepare(factor *b);

/* Required, unless the ring has a ring_dot of its own and serves only flow-ram. Adds a times b to
 * RING_RUN coefficients of the sum, from `first` on, which is a multiple of that. `a` holds only
 * those, aligned as a poly is, with 0 <= x < 2^12. */
#define ring_multiply_add PQMCU_NAME(ring_multiply_add)
void ring_multiply_add(poly *sum, const coeff a[RING_RUN], const factor *b, unsigned first);

/* Adds all K products of a[j] and b[j] to the sum. In: 0 <= x < 2^12 in a. */
#define ring_dot PQMCU_NAME(ring_dot)
void ring_dot(poly *sum, const poly *a, const factor *b);

/* Required. Transforms back a sum that started as zero. */
#define ring_intt PQMCU_NAME(ring_intt)
void ring_intt(poly *p);

#endif
#endif
