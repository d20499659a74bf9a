/* Signing, from mu on. */
#ifndef PQMCU_DILITHIUM_SIGN_H
#define PQMCU_DILITHIUM_SIGN_H

#include "flow.h"

/* What to sign, and where the signature goes: to `sink` if there is one, else into `output`. */
typedef struct {
    const uint8_t *mu;
    const uint8_t *rnd; /* NULL for the deterministic signature */
    crypto_sign_sink sink;
    void *output; /* CRYPTO_BYTES, or the sink's context */
} sign_request;

/* `key_seed` is the K of the secret key. Returns 0 or a CRYPTO_ERROR code. */
#define sign_with_key PQMCU_NAME(sign_with_key)
int sign_with_key(const sign_request *request, const signing_key *key,
                  const uint8_t key_seed[SEED_BYTES]);

#endif
