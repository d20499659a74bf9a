/* Whole-polynomial steps that several seams share. Every function here is REPLACEABLE. */
#ifndef PQMCU_DILITHIUM_POLY_H
#define PQMCU_DILITHIUM_POLY_H

#include "ring.h"

/* sum += p, with no reduction. */
#define poly_add PQMCU_NAME(poly_add)
void poly_add(poly *sum, const poly *p);

/* In: |x| <= 2^30. Out: in [0, q). `out` may be `in`. */
#define poly_make_canonical PQMCU_NAME(poly_make_canonical)
void poly_make_canonical(poly *out, const poly *in);

/* In: |x| <= 2^30, congruent to integers with |.| <= 2^21. Out: those integers. */
#define poly_make_small PQMCU_NAME(poly_make_small)
void poly_make_small(poly *p);

#endif
