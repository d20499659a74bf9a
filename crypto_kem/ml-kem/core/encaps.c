/* Algorithms 17 and 20 of FIPS 203, and the check of their key. */
#include "compiler.h"
#include "encode.h"
#include "hash.h"
#include "libc.h"
#include "pke.h"
#include "randombytes.h"

int crypto_kem_check_pk(const uint8_t *pk) {
    unsigned excess = 0;
    for (unsigned j = 0; j < K; j++) {
        excess |= key_excess(pk + j * KEY_BYTES);
    }
    return excess ? CRYPTO_ERROR_KEY : 0;
}

NEVER_INLINE static void derive_key(uint8_t *ss, const uint8_t *pk, workspace *w) {
    hash_key(w->seeds, pk);
    hash_pair(w->seeds, HASH_G, w->message, w->seeds, SEED_BYTES);
    memcpy(ss, w->seeds, CRYPTO_BYTES);
}

/* It has no frame of its own to add to the deepest stack. */
ALWAYS_INLINE void encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, workspace *w) {
    derive_key(ss, pk, w);
    pke_encrypt(ct, NULL, pk, w);
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                          const uint8_t coins[CRYPTO_COINBYTES]) {
    workspace w;

    if (crypto_kem_check_pk(pk)) {
        return CRYPTO_ERROR_KEY;
    }
    memcpy(w.message, coins, CRYPTO_COINBYTES);
    encapsulate(ct, ss, pk, &w);
    WORKSPACE_WIPE(&w);
    return 0;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    workspace w;

    if (crypto_kem_check_pk(pk)) {
        return CRYPTO_ERROR_KEY;
    }
    const int status = PQMCU_RANDOMBYTES(w.message, CRYPTO_COINBYTES) ? CRYPTO_ERROR_RANDOM : 0;
    if (status == 0) {
        encapsulate(ct, ss, pk, &w);
    }
    WORKSPACE_WIPE(&w);
    return status;
}
