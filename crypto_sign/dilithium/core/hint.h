/* The hint field of a signature (FIPS 204, Algorithms 20 and 21): omega positions, then for each
 * row the number of positions up to its end. Hints here are public. */
#ifndef PQMCU_DILITHIUM_HINT_H
#define PQMCU_DILITHIUM_HINT_H

#include <stdbool.h>

#include "row.h"

/* `bits` holds zeros and at most omega ones. */
#define hints_encode PQMCU_NAME(hints_encode)
void hints_encode(uint8_t out[HINT_BYTES], const stored_row bits[K]);

/* Whether `hints` is the one encoding of some hint vector. */
#define hints_are_canonical PQMCU_NAME(hints_are_canonical)
bool hints_are_canonical(const uint8_t hints[HINT_BYTES]);

/* Row i has the positions from hints_start(i) up to hints_start(i + 1). */
static inline unsigned hints_start(const uint8_t hints[HINT_BYTES], unsigned i) {
    return i == 0 ? 0 : hints[OMEGA + i - 1];
}

#endif
