/* A toy in pqm3's shape, with a config.h, a config.mk and plain assembly. It is no real KEM. */
#include <stdint.h>

#include "config.h"

#define CRYPTO_PUBLICKEYBYTES MASK_BYTES
#define CRYPTO_SECRETKEYBYTES MASK_BYTES
#define CRYPTO_CIPHERTEXTBYTES MASK_BYTES
#define CRYPTO_BYTES 32

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
