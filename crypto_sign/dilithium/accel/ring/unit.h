/* How Dilithium uses the NTT unit. Factor j < L is entry j of the transformed vector (s1, y or z),
 * and factor L is the challenge. */
#ifndef PQMCU_DILITHIUM_UNIT_H
#define PQMCU_DILITHIUM_UNIT_H

#include <stddef.h>

#include "ntt_unit.h"
#include "ring.h"

#define CHALLENGE_FACTOR L
_Static_assert((L + 1) * N <= NTT_FACTORS, "the unit holds a vector and the challenge");

/* The working polynomial, for functions that write each coefficient as one word. */
#define UNIT_WORK ((poly *)NTT_UNIT_ADDRESS + offsetof(ntt_unit, work) / sizeof(poly))

/* The symbols start with ring_, so that a profile counts them as arithmetic. */

/* Sets the ring. Nothing is assumed to last from one operation to the next. */
#define unit_begin PQMCU_NAME(ring_unit_begin)
void unit_begin(void);

/* Copies a polynomial into or out of a window. */
#define unit_copy PQMCU_NAME(ring_unit_copy)
void unit_copy(volatile coeff to[N], const volatile coeff from[N]);

ALWAYS_INLINE void unit_select(unsigned factor) {
    NTT_UNIT->factor = (int32_t)factor * N;
}

/* Runs a command, and reads its result from `window`. */
ALWAYS_INLINE void unit_finish(poly *out, int32_t command, const volatile coeff *window) {
    ntt_unit_run(command);
    unit_copy(out->c, window);
}

#endif
