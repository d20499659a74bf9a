/* The types of a ring with 32-bit coefficients and no precomputation. See ring.h. */
#ifndef PQMCU_DILITHIUM_RING_PLAIN_H
#define PQMCU_DILITHIUM_RING_PLAIN_H

#include <stdint.h>

#include "params.h"

typedef int32_t coeff;

typedef struct {
    coeff c[N];
} poly;

typedef struct {
    poly p;
} ntt_poly;

#endif
