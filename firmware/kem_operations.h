/* The NIST functions of one of our KEMs, with their buffers in their order. mupq/suite/kem/api.py
 * is the other end. The family defines secret_key, which marks the secret parts of a key. */
#ifndef PQMCU_KEM_OPERATIONS_H
#define PQMCU_KEM_OPERATIONS_H

#include "api.h"
#include "api_operation.h"

static void secret_key(const uint8_t *sk);

DEFINE(keypair, , crypto_kem_keypair(BYTES(0), BYTES(1)))
DEFINE(enc, , crypto_kem_enc(BYTES(0), BYTES(1), BYTES(2)))
DEFINE(dec, secret_key(BYTES(2)), crypto_kem_dec(BYTES(0), BYTES(1), BYTES(2)))

static int run_sizes(call *c) {
    const uint32_t sizes[] = {CRYPTO_PUBLICKEYBYTES, CRYPTO_SECRETKEYBYTES, CRYPTO_CIPHERTEXTBYTES,
                              CRYPTO_BYTES};
    (void)c;
    output(CHANNEL_DATA, sizes, sizeof sizes);
    return 0;
}

#define KEM_ENTRIES ENTRY(sizes), ENTRY(keypair), ENTRY(enc), ENTRY(dec)

#endif
