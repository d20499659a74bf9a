#ifndef PQMCU_ML_KEM_RING_TYPES_H
#define PQMCU_ML_KEM_RING_TYPES_H

#include "plantard_bounds.h"

typedef struct {
    poly p;
} factor;

#endif
