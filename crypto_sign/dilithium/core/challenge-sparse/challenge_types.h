/* Challenge products as sums of tau rotations, with no multiplication. Serves flow-stream. */
#ifndef PQMCU_DILITHIUM_CHALLENGE_TYPES_H
#define PQMCU_DILITHIUM_CHALLENGE_TYPES_H

#include "sample.h"

typedef challenge challenge_factor;

#endif
