/* Keys that are expanded once and then read in place, from flash or RAM.
 *
 * An expanded secret key holds A and the transforms of s1, s2 and t0; it is as secret as the key.
 * An expanded public key holds A and tr. A blob is aligned to 4 bytes. Each function returns
 * CRYPTO_ERROR_KEY for one of the wrong length, alignment, version, kind or parameter set. The
 * contents are not checked again, so keep a blob where nobody can alter it. */
#ifndef PQMCU_DILITHIUM_EXPANDED_H
#define PQMCU_DILITHIUM_EXPANDED_H

#include "api.h"

#define CRYPTO_EXPANDED_VERSION 1

#if CRYPTO_PUBLICKEYBYTES == 1312
#define CRYPTO_EXPANDED_SECRETKEYBYTES 28776
#define CRYPTO_EXPANDED_PUBLICKEYBYTES 17768
#elif CRYPTO_PUBLICKEYBYTES == 1952
#define CRYPTO_EXPANDED_SECRETKEYBYTES 48232
#define CRYPTO_EXPANDED_PUBLICKEYBYTES 32744
#else
#define CRYPTO_EXPANDED_SECRETKEYBYTES 81000
#define CRYPTO_EXPANDED_PUBLICKEYBYTES 60008
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define crypto_sign_expand_sk PQMCU_NAME(expand_sk)
int crypto_sign_expand_sk(void *blob, size_t bloblen, const uint8_t *sk);

#define crypto_sign_expand_pk PQMCU_NAME(expand_pk)
int crypto_sign_expand_pk(void *blob, size_t bloblen, const uint8_t *pk);

/* These are crypto_sign_signature_seeded, crypto_sign_verify_ctx and their _mu forms, with a blob
 * in place of the key. */

#define crypto_sign_signature_expanded PQMCU_NAME(signature_expanded)
int crypto_sign_signature_expanded(uint8_t *sig, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                                   size_t ctxlen, const uint8_t *rnd, const void *blob,
                                   size_t bloblen);

#define crypto_sign_verify_expanded PQMCU_NAME(verify_expanded)
int crypto_sign_verify_expanded(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *ctx, size_t ctxlen, const void *blob,
                                size_t bloblen);

#define crypto_sign_signature_mu_expanded PQMCU_NAME(signature_mu_expanded)
int crypto_sign_signature_mu_expanded(uint8_t *sig, const uint8_t mu[CRYPTO_MUBYTES],
                                      const uint8_t *rnd, const void *blob, size_t bloblen);

#define crypto_sign_verify_mu_expanded PQMCU_NAME(verify_mu_expanded)
int crypto_sign_verify_mu_expanded(const uint8_t *sig, size_t siglen,
                                   const uint8_t mu[CRYPTO_MUBYTES], const void *blob,
                                   size_t bloblen);

/* tr, for computing mu, from a blob of either kind. */
#define crypto_sign_tr_from_expanded PQMCU_NAME(tr_from_expanded)
int crypto_sign_tr_from_expanded(uint8_t tr[CRYPTO_TRBYTES], const void *blob, size_t bloblen);

#ifdef __cplusplus
}
#endif

#endif
