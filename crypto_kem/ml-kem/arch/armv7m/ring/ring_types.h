#ifndef PQMCU_ML_KEM_RING_TYPES_H
#define PQMCU_ML_KEM_RING_TYPES_H

#include "params.h"

/* A product by a twiddle is at most (q + 1) / 2. The transform adds one in each layer, and the
 * inverse ends with one. */
#define RING_NTT_BOUND (Q + 7 * ((Q + 1) / 2))
#define RING_INTT_BOUND ((Q + 1) / 2 + 1)

/* Nothing is prepared: that would cost as much as it saves in the K + 1 rows. */
typedef struct {
    poly p;
} factor;

#endif
