/* From a message to its representative mu. */
#ifndef PQMCU_DILITHIUM_MESSAGE_H
#define PQMCU_DILITHIUM_MESSAGE_H

#include "params.h"

/* On entry `mu` starts with tr. Each returns 0 or a CRYPTO_ERROR code. */

#define message_pure PQMCU_NAME(message_pure)
int message_pure(uint8_t mu[MU_BYTES], const uint8_t *m, size_t mlen, const uint8_t *ctx,
                 size_t ctxlen);

#define message_prehashed PQMCU_NAME(message_prehashed)
int message_prehashed(uint8_t mu[MU_BYTES], const crypto_sign_prehash *prehash, const uint8_t *ctx,
                      size_t ctxlen);

#endif
