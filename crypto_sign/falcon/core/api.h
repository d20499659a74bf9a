/* Falcon (round 3), verification only: there is no key generation and no signing here.
 * Both functions return 0 for a valid signature and -1 otherwise. */
#ifndef PQMCU_FALCON_API_H
#define PQMCU_FALCON_API_H

#include <stddef.h>
#include <stdint.h>

#include "namespace.h"

#define CRYPTO_VERIFY_ONLY 1

/* CRYPTO_BYTES is the longest signature. */
#if defined(PQMCU_SCHEME_FALCON_512)
#define CRYPTO_ALGNAME "Falcon-512"
#define CRYPTO_PUBLICKEYBYTES 897
#define CRYPTO_BYTES 752
#elif defined(PQMCU_SCHEME_FALCON_1024)
#define CRYPTO_ALGNAME "Falcon-1024"
#define CRYPTO_PUBLICKEYBYTES 1793
#define CRYPTO_BYTES 1462
#elif defined(PQMCU_SCHEME_FALCON_PADDED_512)
#define CRYPTO_ALGNAME "Falcon-padded-512"
#define CRYPTO_PUBLICKEYBYTES 897
#define CRYPTO_BYTES 666
#elif defined(PQMCU_SCHEME_FALCON_PADDED_1024)
#define CRYPTO_ALGNAME "Falcon-padded-1024"
#define CRYPTO_PUBLICKEYBYTES 1793
#define CRYPTO_BYTES 1280
#else
#error "config.h names no parameter set of Falcon"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A detached signature of at most CRYPTO_BYTES: compressed, or padded with zeros to exactly 666
 * bytes (n = 512) or 1,280 (n = 1024). */
#define crypto_sign_verify PQMCU_NAME(verify)
int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk);

/* A signed message in the layout of the parameter set's NIST vectors. `m` may overlap `sm`. It is
 * written only on success; on failure *mlen is 0. */
#define crypto_sign_open PQMCU_NAME(open)
int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk);

#ifdef __cplusplus
}
#endif

#endif
