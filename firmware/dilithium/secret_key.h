#ifndef PQMCU_FIRMWARE_SECRET_KEY_H
#define PQMCU_FIRMWARE_SECRET_KEY_H

#include "params.h"
#include "secrecy.h"

/* Tells the constant-time check that K, s1 and s2 are secret. The rest of a key is public. */
static inline const uint8_t *secret_key(const uint8_t *sk) {
    SECRET_BYTES(sk + SK_KEY, SEED_BYTES);
    SECRET_BYTES(sk + SK_S1(0), SK_T0(0) - SK_S1(0));
    return sk;
}

#endif
