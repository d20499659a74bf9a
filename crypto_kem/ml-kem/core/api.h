/* ML-KEM (FIPS 203).
 *
 * The functions give 0 or one of the CRYPTO_ERROR codes. On failure they write nothing, unless they
 * say otherwise. `pk` is the standard's encapsulation key, and `sk` its decapsulation key. Buffers
 * need no alignment. `coins` may overlap the outputs; nothing else may. */
#ifndef PQMCU_ML_KEM_API_H
#define PQMCU_ML_KEM_API_H

#include <stddef.h>
#include <stdint.h>

#include "namespace.h"

#if defined(PQMCU_SCHEME_ML_KEM_512)
#define CRYPTO_ALGNAME "ML-KEM-512"
#define CRYPTO_PUBLICKEYBYTES 800
#define CRYPTO_SECRETKEYBYTES 1632
#define CRYPTO_CIPHERTEXTBYTES 768
#elif defined(PQMCU_SCHEME_ML_KEM_768)
#define CRYPTO_ALGNAME "ML-KEM-768"
#define CRYPTO_PUBLICKEYBYTES 1184
#define CRYPTO_SECRETKEYBYTES 2400
#define CRYPTO_CIPHERTEXTBYTES 1088
#elif defined(PQMCU_SCHEME_ML_KEM_1024)
#define CRYPTO_ALGNAME "ML-KEM-1024"
#define CRYPTO_PUBLICKEYBYTES 1568
#define CRYPTO_SECRETKEYBYTES 3168
#define CRYPTO_CIPHERTEXTBYTES 1568
#else
#error "config.h names no parameter set of ML-KEM"
#endif

#define CRYPTO_BYTES 32
#define CRYPTO_SEEDBYTES 64 /* d, then z */
#define CRYPTO_COINBYTES 32 /* m */

/* Keys in DER. */
#define CRYPTO_SPKIBYTES (22 + CRYPTO_PUBLICKEYBYTES)
#define CRYPTO_PKCS8_SEEDBYTES (22 + CRYPTO_SEEDBYTES)
#define CRYPTO_PKCS8_EXPANDEDBYTES (28 + CRYPTO_SECRETKEYBYTES)
#define CRYPTO_PKCS8_BOTHBYTES (34 + CRYPTO_SEEDBYTES + CRYPTO_SECRETKEYBYTES)

#define CRYPTO_ERROR_KEY (-3)       /* a key is malformed or inconsistent */
#define CRYPTO_ERROR_RANDOM (-4)    /* randombytes failed */
#define CRYPTO_ERROR_SELFTEST (-10) /* the self-test got a wrong answer */

#ifdef __cplusplus
extern "C" {
#endif

#define crypto_kem_keypair PQMCU_NAME(keypair)
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);

/* Expands a seed. It always succeeds. */
#define crypto_kem_keypair_derand PQMCU_NAME(keypair_derand)
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t coins[CRYPTO_SEEDBYTES]);

/* Both make crypto_kem_check_pk first. */

#define crypto_kem_enc PQMCU_NAME(enc)
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);

#define crypto_kem_enc_derand PQMCU_NAME(enc_derand)
int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                          const uint8_t coins[CRYPTO_COINBYTES]);

/* It always succeeds: a ciphertext that was not made for this key gives an unrelated `ss`. It does
 * not check `sk`, so pass a key from elsewhere to crypto_kem_check_sk once. */
#define crypto_kem_dec PQMCU_NAME(dec)
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* The modulus check of section 7.2: every coefficient is below q. */
#define crypto_kem_check_pk PQMCU_NAME(check_pk)
int crypto_kem_check_pk(const uint8_t *pk);

/* The hash check of section 7.3: `sk` holds the hash of the public key that it holds. */
#define crypto_kem_check_sk PQMCU_NAME(check_sk)
int crypto_kem_check_sk(const uint8_t *sk);

/* Makes both checks, and an exchange with itself, which shows that s belongs to the public key.
 * Nothing can check z. If the key fails, `pk` is zeroed. */
#define crypto_kem_pk_from_sk PQMCU_NAME(pk_from_sk)
int crypto_kem_pk_from_sk(uint8_t *pk, const uint8_t *sk);

/* Keys in the DER of RFC 9935. Any other bytes give CRYPTO_ERROR_KEY. */

/* Makes crypto_kem_check_pk too. */
#define crypto_kem_pk_from_spki PQMCU_NAME(pk_from_spki)
int crypto_kem_pk_from_spki(uint8_t *pk, const uint8_t *der, size_t derlen);

#define crypto_kem_spki_from_pk PQMCU_NAME(spki_from_pk)
int crypto_kem_spki_from_pk(uint8_t der[CRYPTO_SPKIBYTES], const uint8_t *pk);

/* Takes the seed form, the expanded form, or both in one. If the key inside is not consistent,
 * `sk` is zeroed. */
#define crypto_kem_sk_from_pkcs8 PQMCU_NAME(sk_from_pkcs8)
int crypto_kem_sk_from_pkcs8(uint8_t *sk, const uint8_t *der, size_t derlen);

#define crypto_kem_pkcs8_from_seed PQMCU_NAME(pkcs8_from_seed)
int crypto_kem_pkcs8_from_seed(uint8_t der[CRYPTO_PKCS8_SEEDBYTES],
                               const uint8_t seed[CRYPTO_SEEDBYTES]);

#define crypto_kem_pkcs8_from_sk PQMCU_NAME(pkcs8_from_sk)
int crypto_kem_pkcs8_from_sk(uint8_t der[CRYPTO_PKCS8_EXPANDEDBYTES], const uint8_t *sk);

#define crypto_kem_pkcs8_both_from_seed PQMCU_NAME(pkcs8_both_from_seed)
int crypto_kem_pkcs8_both_from_seed(uint8_t der[CRYPTO_PKCS8_BOTHBYTES],
                                    const uint8_t seed[CRYPTO_SEEDBYTES]);

/* Tests for the device to run. Neither draws randomness. */

/* Makes a key, encapsulates, decapsulates and rejects, and compares with known answers. */
#define crypto_kem_selftest PQMCU_NAME(selftest)
int crypto_kem_selftest(void);

/* Checks `sk` as crypto_kem_pk_from_sk does, and that `pk` is its public key. */
#define crypto_kem_pairwise_test PQMCU_NAME(pairwise_test)
int crypto_kem_pairwise_test(const uint8_t *pk, const uint8_t *sk);

#ifdef __cplusplus
}
#endif

#endif
