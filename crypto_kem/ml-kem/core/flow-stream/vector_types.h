#ifndef PQMCU_ML_KEM_VECTOR_TYPES_H
#define PQMCU_ML_KEM_VECTOR_TYPES_H

#include "ring.h"

typedef struct {
    factor entry;
    entry_maker *make;
    const uint8_t *source;
    unsigned held; /* which entry that is, or K for none */
} vector;

#endif
