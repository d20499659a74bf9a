/* Public keys and compressed polynomials (the Falcon specification, section 3.11). */
#ifndef PQMCU_FALCON_DECODE_H
#define PQMCU_FALCON_DECODE_H

#include <stdbool.h>

#include "ring.h"

/* False for a wrong header, or a coefficient of q or more. */
#define decode_public_key PQMCU_NAME(decode_public_key)
bool decode_public_key(poly *h, const uint8_t pk[CRYPTO_PUBLICKEYBYTES]);

/* Decompresses s2, and sets *norm to its squared length. Returns how many of the `length` bytes it
 * took, or 0 if they are not the one encoding of a polynomial within NORM_BOUND. */
#define decode_signature PQMCU_NAME(decode_signature)
size_t decode_signature(poly *s2, uint32_t *norm, const uint8_t *in, size_t length);

#endif
