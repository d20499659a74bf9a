/* What the functions that convert keys share. */
#ifndef PQMCU_ML_KEM_KEYS_H
#define PQMCU_ML_KEM_KEYS_H

#include "params.h"

#define KEYS_HAVE_DER 1

#define PK_IS_VALID(pk) (crypto_kem_check_pk(pk) == 0)

/* The OID of ML-KEM-512, -768 or -1024 ends in 4.1, 4.2 or 4.3. */
#define OID_GROUP 4
#define OID_NUMBER (K - 1)

/* The public key is made in its place inside `sk`, so it needs no buffer. */
static inline void sk_from_seed(uint8_t *sk, const uint8_t seed[CRYPTO_SEEDBYTES]) {
    crypto_kem_keypair_derand(sk + SK_PK, sk, seed);
}

#endif
