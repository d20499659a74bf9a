/* The ring of `fast` on the Cortex-M3 and M4: this folder, and ring-m3 or ring-m4.
 *
 * Alone it serves any flow, with one word for a coefficient. ring_ntt leaves its result in a form
 * of the ring's own, so challenge-ntt cannot prepare a key with it.
 *
 * With the option RING_OWNS_MATRIX and the folder `matrix`, whole rows are summed at once. On the
 * M3 those sums stay fractions, and ring_intt then takes nothing else. */
#ifndef PQMCU_DILITHIUM_RING_TYPES_H
#define PQMCU_DILITHIUM_RING_TYPES_H

#define RING_INTT_BOUND Q
#define RING_INTT_IS_CANONICAL 1

#ifndef RING_OWNS_MATRIX
#include "ring_plain.h"
#else
#include "matrix_types.h"
#endif

#endif
