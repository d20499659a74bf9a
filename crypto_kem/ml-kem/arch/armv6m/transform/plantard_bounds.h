/* The ranges of the transforms, for C and assembly. */
#ifndef PQMCU_ML_KEM_PLANTARD_BOUNDS_H
#define PQMCU_ML_KEM_PLANTARD_BOUNDS_H

#include "params.h"

/* ring_ntt adds this to its input, and each layer then moves a value by at most (q + 1) / 2. So its
 * results are positive, and so are the sums made of them. */
#define NTT_BIAS (4 * Q)
#define RING_NTT_BOUND (NTT_BIAS + Q + 7 * (Q + 1) / 2)

/* ring_intt takes 0 <= x < SUM_BOUND. */
#define SUM_BOUND (4 * Q)
#define RING_INTT_BOUND ((Q + 1) / 2 + 1)

#endif
