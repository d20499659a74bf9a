#ifndef PQMCU_FIRMWARE_SECRET_KEY_H
#define PQMCU_FIRMWARE_SECRET_KEY_H

#include "params.h"
#include "secrecy.h"

/* Tells the constant-time check that a key is secret. The scheme says which parts are not. */
static inline const uint8_t *secret_key(const uint8_t *sk) {
    SECRET_BYTES(sk, CRYPTO_SECRETKEYBYTES);
    return sk;
}

#endif
