/* The inner loops of Karatsuba's method for Toeplitz matrices, modulo 2^16. All are REPLACEABLE.
 * A matrix of size n is its 2 n - 1 diagonals: entry (r, c) is t[r - c + n - 1]. */
#ifndef PQMCU_SABER_TOEPLITZ_H
#define PQMCU_SABER_TOEPLITZ_H

#include "namespace.h"

#define TOEPLITZ_LEAF 16

#define toeplitz_leaf PQMCU_NAME(toeplitz_leaf)
#define toeplitz_add PQMCU_NAME(toeplitz_add)
#define toeplitz_subtract PQMCU_NAME(toeplitz_subtract)

#ifndef __ASSEMBLER__
#include <stdint.h>

/* sum += t v, of size TOEPLITZ_LEAF, by schoolbook. */
void toeplitz_leaf(uint16_t *sum, const uint16_t *t, const uint16_t *v);

/* out = a + b, and a - b. `count` is a multiple of 16, from 16 to 240. `out` may be `a`. */
void toeplitz_add(uint16_t *out, const uint16_t *a, const uint16_t *b, uint8_t count);
void toeplitz_subtract(uint16_t *out, const uint16_t *a, const uint16_t *b, uint8_t count);

#endif
#endif
