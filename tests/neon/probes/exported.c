/* A program of a user's: signs with an exported folder, and prints the signed message. */
#include <stdio.h>
#include <string.h>

#include "api.h"

int randombytes(uint8_t *out, size_t length);

int randombytes(uint8_t *out, size_t length) {
    memset(out, 0, length);
    return 0;
}

int main(void) {
    static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sm[CRYPTO_BYTES + 2], m[2];
    size_t smlen, mlen;
    return crypto_sign_keypair(pk, sk) || crypto_sign(sm, &smlen, (const uint8_t *)"hi", 2, sk) ||
           crypto_sign_open(m, &mlen, sm, smlen, pk) || fwrite(sm, smlen, 1, stdout) != 1;
}
