/* Products modulo two primes, in unsigned 16-bit words. */
#ifndef PQMCU_SABER_PRODUCT_TYPES_H
#define PQMCU_SABER_PRODUCT_TYPES_H

#include "params.h"

typedef int16_t coeff;

/* For each b0 + b1 x: b0, b1 and b1 zeta. */
typedef struct {
    uint16_t residue[2][N / 2 * 3];
} secret_factor;

typedef struct {
    uint16_t residue[2][N];
} product_sum;

#endif
