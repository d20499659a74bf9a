#ifndef PQMCU_ML_KEM_VECTOR_TYPES_H
#define PQMCU_ML_KEM_VECTOR_TYPES_H

#include "ring.h"
#include "sample.h"

typedef struct {
    factor entries[K];
    /* Each entry of a row is sampled past its end, into the next one. */
    union {
        poly polys[K];
        coeff all[K * N + SAMPLE_GROUP];
    } row;
} vector;

#endif
