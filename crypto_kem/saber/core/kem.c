/* The Fujisaki-Okamoto transform with implicit rejection. */
#include <string.h>

#include "compare.h"
#include "pke.h"
#include "randombytes.h"
#include "secrecy.h"
#include "shake.h"
#include "wipe.h"

/* What SHA3-512 takes, and what it gives. Once the seed has served, the hash of the ciphertext
 * takes its place, and the shared key is the hash of the two halves. */
typedef struct {
    struct {
        uint8_t message[SEED_BYTES], pk_hash[SEED_BYTES];
    } in;
    struct {
        uint8_t key[SEED_BYTES], seed[SEED_BYTES];
    } out;
    comparison again; /* in decapsulation */
} exchange;

/* Its state is left for wipe_stack. */
NEVER_INLINE static void hash(void *out, size_t out_length, const void *in, size_t in_length,
                              size_t rate, uint8_t domain) {
    shake s;
    shake_init(&s, rate);
    shake_absorb(&s, in, in_length);
    shake_finish_domain(&s, domain);
    shake_squeeze(&s, out, out_length);
}

static void sha3_256(uint8_t out[SEED_BYTES], const void *in, size_t length) {
    hash(out, SEED_BYTES, in, length, SHA3_256_RATE, SHA3_DOMAIN);
}

static void derive_key_and_seed(exchange *x) {
    hash(&x->out, sizeof x->out, &x->in, sizeof x->in, SHA3_512_RATE, SHA3_DOMAIN);
}

static void derive_shared_key(uint8_t *ss, exchange *x, const uint8_t *ct) {
    sha3_256(x->out.seed, ct, CRYPTO_CIPHERTEXTBYTES);
    sha3_256(ss, &x->out, sizeof x->out);
}

static int leave(int status, void *secrets, size_t length) {
    wipe(secrets, length);
    wipe_stack();
    return status;
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    enum { MATRIX, SECRET, REJECTION, SEEDS };
    uint8_t seeds[SEEDS][SEED_BYTES];

    /* One call each, as NIST's known answers need. */
    for (unsigned n = 0; n < SEEDS; n++) {
        if (PQMCU_RANDOMBYTES(seeds[n], SEED_BYTES)) {
            return leave(CRYPTO_ERROR_RANDOM, seeds, sizeof seeds);
        }
    }
    hash(pk + PK_SEED, SEED_BYTES, seeds[MATRIX], SEED_BYTES, SHAKE128_RATE, SHAKE_DOMAIN);
    PUBLIC_BYTES(pk + PK_SEED, SEED_BYTES, "the seed of the matrix is part of the public key");
    pke_keygen(pk, sk, seeds[SECRET]);
    memcpy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
    sha3_256(sk + SK_PK_HASH, pk, CRYPTO_PUBLICKEYBYTES);
    memcpy(sk + SK_REJECTION, seeds[REJECTION], SEED_BYTES);
    return leave(0, seeds, sizeof seeds);
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    exchange x;

    if (PQMCU_RANDOMBYTES(x.in.message, SEED_BYTES)) {
        return leave(CRYPTO_ERROR_RANDOM, &x, sizeof x);
    }
    sha3_256(x.in.message, x.in.message, SEED_BYTES);
    sha3_256(x.in.pk_hash, pk, CRYPTO_PUBLICKEYBYTES);
    derive_key_and_seed(&x);
    pke_encrypt(ct, NULL, x.in.message, x.out.seed, pk);
    derive_shared_key(ss, &x, ct);
    return leave(0, &x, sizeof x);
}

/* Its mask is left for wipe_stack. */
NEVER_INLINE static void reject_unless_zero(uint8_t *key, const uint8_t *other, uint8_t differs) {
    replace_unless_zero(key, other, SEED_BYTES, differs);
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    exchange x;

    if (!pke_decrypt(x.in.message, ct, sk)) {
        return CRYPTO_ERROR_KEY;
    }
    memcpy(x.in.pk_hash, sk + SK_PK_HASH, SEED_BYTES);
    derive_key_and_seed(&x);
    x.again = (comparison){ct, 0};
    pke_encrypt(NULL, &x.again, x.in.message, x.out.seed, sk + SK_PK);
    reject_unless_zero(x.out.key, sk + SK_REJECTION, x.again.differs);
    derive_shared_key(ss, &x, ct);
    return leave(0, &x, sizeof x);
}
