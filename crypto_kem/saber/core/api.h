/* Saber (round 3).
 *
 * The functions give 0 or one of the CRYPTO_ERROR codes. Buffers need no alignment, and may not
 * overlap. */
#ifndef PQMCU_SABER_API_H
#define PQMCU_SABER_API_H

#include <stdint.h>

#include "namespace.h"

#if defined(PQMCU_SCHEME_LIGHTSABER)
#define CRYPTO_ALGNAME "LightSaber"
#define CRYPTO_PUBLICKEYBYTES 672
#define CRYPTO_SECRETKEYBYTES 1568
#define CRYPTO_CIPHERTEXTBYTES 736
#elif defined(PQMCU_SCHEME_SABER)
#define CRYPTO_ALGNAME "Saber"
#define CRYPTO_PUBLICKEYBYTES 992
#define CRYPTO_SECRETKEYBYTES 2304
#define CRYPTO_CIPHERTEXTBYTES 1088
#elif defined(PQMCU_SCHEME_FIRESABER)
#define CRYPTO_ALGNAME "FireSaber"
#define CRYPTO_PUBLICKEYBYTES 1312
#define CRYPTO_SECRETKEYBYTES 3040
#define CRYPTO_CIPHERTEXTBYTES 1472
#else
#error "config.h names no parameter set of Saber"
#endif

#define CRYPTO_BYTES 32

#define CRYPTO_ERROR_KEY (-3)    /* a coefficient of the secret is out of range */
#define CRYPTO_ERROR_RANDOM (-4) /* randombytes failed */

#ifdef __cplusplus
extern "C" {
#endif

/* On failure these write nothing. */

#define crypto_kem_keypair PQMCU_NAME(keypair)
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);

#define crypto_kem_enc PQMCU_NAME(enc)
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);

/* A ciphertext that was not made for this key is no failure: it gives an unrelated `ss`. */
#define crypto_kem_dec PQMCU_NAME(dec)
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#ifdef __cplusplus
}
#endif

#endif
