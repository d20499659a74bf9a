/* A ring with three bytes a coefficient. In the NTT domain they are any unsigned 24-bit value. */
#ifndef PQMCU_DILITHIUM_RING_TYPES_H
#define PQMCU_DILITHIUM_RING_TYPES_H

#include "params.h"

__extension__ typedef __int24 coeff;

typedef struct {
    coeff c[N];
} poly;

typedef struct {
    poly p;
} ntt_poly;

#define RING_INTT_BOUND Q
#define RING_INTT_IS_CANONICAL

#endif
