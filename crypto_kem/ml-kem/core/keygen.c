/* Algorithms 16 and 19 of FIPS 203. */
#include "compiler.h"
#include "hash.h"
#include "libc.h"
#include "pke.h"
#include "randombytes.h"
#include "secrecy.h"

/* The seeds start as d and z. */
NEVER_INLINE static void derive_seeds(uint8_t *sk, workspace *w) {
    const uint8_t rank = K;

    memcpy(sk + SK_Z, w->seeds + SEED_BYTES, SEED_BYTES);
    hash_pair(w->seeds, HASH_G, w->seeds, &rank, 1);
    PUBLIC_BYTES(w->seeds, SEED_BYTES, "rho is part of the public key");
}

/* It has no frame of its own to add to the deepest stack. */
ALWAYS_INLINE void expand_key(uint8_t *pk, uint8_t *sk, workspace *w) {
    derive_seeds(sk, w);
    pke_keygen(pk, sk, w);
    if (pk != sk + SK_PK) { /* sk_from_seed makes it there */
        memcpy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
    }
    hash_key(sk + SK_PK_HASH, pk);
}

int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t coins[CRYPTO_SEEDBYTES]) {
    workspace w;

    memcpy(w.seeds, coins, CRYPTO_SEEDBYTES);
    expand_key(pk, sk, &w);
    WORKSPACE_WIPE(&w);
    return 0;
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    workspace w;

    const int status = PQMCU_RANDOMBYTES(w.seeds, CRYPTO_SEEDBYTES) ? CRYPTO_ERROR_RANDOM : 0;
    if (status == 0) {
        expand_key(pk, sk, &w);
    }
    WORKSPACE_WIPE(&w);
    return status;
}
