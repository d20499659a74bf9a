/* Products modulo two primes, by common/small-ntt. */
#ifndef PQMCU_SABER_PRODUCT_TYPES_H
#define PQMCU_SABER_PRODUCT_TYPES_H

#include "small_ntt.h"

typedef int32_t coeff;

typedef struct {
    small_ntt_factor residue[2];
} secret_factor;

typedef struct {
    int32_t residue[2][256];
} product_sum;

#endif
