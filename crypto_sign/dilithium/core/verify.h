/* Verification, from mu on. */
#ifndef PQMCU_DILITHIUM_VERIFY_H
#define PQMCU_DILITHIUM_VERIFY_H

#include "matrix.h"

/* `sig` has CRYPTO_BYTES. `a` is the matrix of `pk`, or NULL to have it sampled. Returns 0 or
 * CRYPTO_ERROR_SIGNATURE. */
#define verify_with_matrix PQMCU_NAME(verify_with_matrix)
int verify_with_matrix(const uint8_t *sig, const uint8_t mu[MU_BYTES], const uint8_t *pk,
                       const matrix *a);

#endif
