/* What the functions that convert keys share. */
#ifndef PQMCU_DILITHIUM_KEYS_H
#define PQMCU_DILITHIUM_KEYS_H

#include "params.h"

#define KEYS_HAVE_DER CRYPTO_FIPS204

/* Any bytes are a public key. */
#define PK_IS_VALID(pk) 1

/* The OID of ML-DSA-44, -65 or -87 ends in 3.17, 3.18 or 3.19. */
#define OID_GROUP 3
#define OID_NUMBER (15 + K / 2)

/* The public key takes room on the stack only during this call. */
#define sk_from_seed PQMCU_NAME(sk_from_seed)
void sk_from_seed(uint8_t *sk, const uint8_t seed[CRYPTO_SEEDBYTES]);

#endif
