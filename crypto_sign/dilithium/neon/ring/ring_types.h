/* Beyond ring.h, this ring promises:
 *
 *   ring_ntt    returns |x| < 5 q
 *   ring_dot    takes such values for a too, and up to 8 terms; it returns |x| < q
 *   ring_intt   returns |x| < 0.6 q */
#ifndef PQMCU_DILITHIUM_RING_TYPES_H
#define PQMCU_DILITHIUM_RING_TYPES_H

#include "ring_plain.h"

#define RING_INTT_BOUND Q

#endif
