/* A toy in PQClean's shape. It is no signature scheme: whoever can verify can sign. */
#include <stddef.h>
#include <stdint.h>

#define PQCLEAN_TAGGED_CLEAN_CRYPTO_PUBLICKEYBYTES 32
#define PQCLEAN_TAGGED_CLEAN_CRYPTO_SECRETKEYBYTES 32
#define PQCLEAN_TAGGED_CLEAN_CRYPTO_BYTES 48

int PQCLEAN_TAGGED_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
int PQCLEAN_TAGGED_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                     const uint8_t *sk);
int PQCLEAN_TAGGED_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                                          const uint8_t *pk);
