#include <string.h>

#include "api.h"
#include "fips202.h"
#include "randombytes.h"

enum { KEY = 32, TAG = PQCLEAN_TAGGED_CLEAN_CRYPTO_BYTES };

static void tag(uint8_t *out, const uint8_t *key, const uint8_t *m, size_t mlen) {
    shake256incctx state;
    shake256_inc_init(&state);
    shake256_inc_absorb(&state, key, KEY);
    shake256_inc_absorb(&state, m, mlen);
    shake256_inc_finalize(&state);
    shake256_inc_squeeze(out, TAG, &state);
    shake256_inc_ctx_release(&state);
}

int PQCLEAN_TAGGED_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    randombytes(sk, KEY);
    memcpy(pk, sk, KEY);
    return 0;
}

int PQCLEAN_TAGGED_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                     const uint8_t *sk) {
    memmove(sm + TAG, m, mlen);
    tag(sm, sk, sm + TAG, mlen);
    *smlen = TAG + mlen;
    return 0;
}

int PQCLEAN_TAGGED_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                                          const uint8_t *pk) {
    uint8_t expected[TAG];
    tag(expected, pk, sm + TAG, smlen - TAG);
    if (memcmp(expected, sm, TAG) != 0) {
        return -1;
    }
    *mlen = smlen - TAG;
    memmove(m, sm + TAG, *mlen);
    return 0;
}
