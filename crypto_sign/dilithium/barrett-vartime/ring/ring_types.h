#ifndef PQMCU_DILITHIUM_RING_TYPES_H
#define PQMCU_DILITHIUM_RING_TYPES_H

#include "ring_plain.h"

/* The twist is a barrett_long_multiply. */
#define RING_INTT_BOUND (2 * Q)

#endif
