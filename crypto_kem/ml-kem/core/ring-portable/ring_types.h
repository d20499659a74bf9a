#ifndef PQMCU_ML_KEM_RING_TYPES_H
#define PQMCU_ML_KEM_RING_TYPES_H

#include "params.h"

#define RING_NTT_BOUND Q
#define RING_INTT_BOUND Q

typedef struct {
    poly p;
} factor;

#endif
