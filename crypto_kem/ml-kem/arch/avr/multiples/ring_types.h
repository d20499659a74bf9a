#ifndef PQMCU_ML_KEM_RING_TYPES_H
#define PQMCU_ML_KEM_RING_TYPES_H

#include "params.h"

/* avr_transform.S derives these. */
#define RING_NTT_BOUND 29400
#define RING_INTT_BOUND 3800

/* Prepared, it is 2^16 times the value modulo q, with 0 < x < 2^14. */
typedef struct {
    poly p;
} factor;

#endif
