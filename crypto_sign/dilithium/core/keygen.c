/* Key generation (FIPS 204, Algorithms 1 and 6). */
#include "encode.h"
#include "flow.h"
#include "libc.h"
#include "randombytes.h"
#include "round.h"
#include "secrecy.h"
#include "wipe.h"

/* Fills `sk` with rho, K, s1 and s2. */
NEVER_INLINE static void derive_secrets(uint8_t *sk, const uint8_t seed[CRYPTO_SEEDBYTES]) {
    const uint8_t dimensions[] = {K, L};
    uint8_t small_seed[LONG_SEED_BYTES];
    shake xof;

    shake_init(&xof, SHAKE256_RATE);
    shake_absorb(&xof, seed, CRYPTO_SEEDBYTES);
    shake_absorb(&xof, dimensions, CRYPTO_FIPS204 ? sizeof dimensions : 0);
    shake_finish(&xof);
    shake_squeeze(&xof, sk, SEED_BYTES);
    shake_squeeze(&xof, small_seed, sizeof small_seed);
    shake_squeeze(&xof, sk + SK_KEY, SEED_BYTES);
    PUBLIC_BYTES(sk, SEED_BYTES, "rho is part of the public key");

    sample_secrets(sk + SK_S1(0), small_seed);
    wipe(small_seed, sizeof small_seed);
    wipe(&xof, sizeof xof);
    wipe_stack();
}

/* Completes both keys with t = A s1 + s2, and tr. */
NEVER_INLINE static void derive_t(uint8_t *pk, uint8_t *sk) {
    keygen_space space;
    for (unsigned i = 0; i < K; i++) {
        poly *t = flow_keygen_row(&space, sk, i);
        round_add_small(t, sk + SK_S2(i));
        encode_t(pk + PK_T1(i), sk + SK_T0(i), t);
    }
    memcpy(pk, sk, SEED_BYTES);
    PUBLIC_BYTES(pk, CRYPTO_PUBLICKEYBYTES, "it is the public key");
    crypto_sign_tr_from_pk(sk + SK_TR, pk);
    wipe(&space, sizeof space);
    wipe_stack();
}

int crypto_sign_keypair_seeded(uint8_t *pk, uint8_t *sk, const uint8_t seed[CRYPTO_SEEDBYTES]) {
    derive_secrets(sk, seed);
    derive_t(pk, sk);
    return 0;
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    uint8_t seed[CRYPTO_SEEDBYTES];
    int status = PQMCU_RANDOMBYTES(seed, sizeof seed) ? CRYPTO_ERROR_RANDOM
                                                      : crypto_sign_keypair_seeded(pk, sk, seed);
    wipe(seed, sizeof seed);
    wipe_stack(); /* callees may have saved what randombytes left in a register */
    return status;
}
