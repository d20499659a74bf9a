/* Verification, from mu on. */
#ifndef PQMCU_DILITHIUM_VERIFY_H
#define PQMCU_DILITHIUM_VERIFY_H

#include "matrix.h"
#include "shake.h"

/* Starts the hash H(mu, w1). It is a step of its own so that mu can leave the stack. */
#define verify_begin PQMCU_NAME(verify_begin)
void verify_begin(shake *hash, const uint8_t mu[MU_BYTES]);

/* `sig` has CRYPTO_BYTES. `a` is the matrix of `pk`, or NULL to have it sampled. Returns 0 or
 * CRYPTO_ERROR_SIGNATURE. */
#define verify_finish PQMCU_NAME(verify_finish)
int verify_finish(shake *hash, const uint8_t *sig, const uint8_t *pk, const matrix *a);

#endif
