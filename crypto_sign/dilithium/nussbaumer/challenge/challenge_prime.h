/* The prime for c s1 and c s2: the least of the form 256 k + 1 that holds |c s| <= beta. */
#ifndef PQMCU_DILITHIUM_CHALLENGE_PRIME_H
#define PQMCU_DILITHIUM_CHALLENGE_PRIME_H

#include "params.h"

#if BETA <= 128
#define SMALL_PRIME 257
#define SMALL_ROOT 27 /* of order 256, and 27^16 = 2 */
#else
#define SMALL_PRIME 769
#define SMALL_ROOT 7 /* of order 256 */
#endif

#define challenge_small_forward PQMCU_NAME(challenge_small_forward)
#define challenge_small_narrow PQMCU_NAME(challenge_small_narrow)
#define challenge_small_inverse PQMCU_NAME(challenge_small_inverse)

#endif
