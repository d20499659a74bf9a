#ifndef PQMCU_ML_KEM_RING_TYPES_H
#define PQMCU_ML_KEM_RING_TYPES_H

#include "plantard_bounds.h"

/* ring_prepare spreads each pair (b0, b1) modulo X^2 - gamma over three places of the whole struct:
 * b0, b1 and gamma b1, all times -2^32 and in [0, q]. */
typedef struct {
    poly p;
    coeff more[N / 2];
} factor;

#endif
