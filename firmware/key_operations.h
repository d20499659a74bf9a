/* The functions of api.h that convert and test keys, which ML-DSA and ML-KEM have alike.
 * mupq/suite/keys.py is the other end. */
#ifndef PQMCU_KEY_OPERATIONS_H
#define PQMCU_KEY_OPERATIONS_H

#include "api.h"
#include "api_operation.h"

DEFINE(pk_from_sk, SECRET(1), PQMCU_NAME(pk_from_sk)(BYTES(0), BYTES(1)))

DEFINE(pk_from_spki, , PQMCU_NAME(pk_from_spki)(BYTES(0), SIZED(1)))
DEFINE(spki_from_pk, , PQMCU_NAME(spki_from_pk)(BYTES(0), BYTES(1)))
DEFINE(sk_from_pkcs8, SECRET(1), PQMCU_NAME(sk_from_pkcs8)(BYTES(0), SIZED(1)))
DEFINE(pkcs8_from_seed, SECRET(1), PQMCU_NAME(pkcs8_from_seed)(BYTES(0), BYTES(1)))
DEFINE(pkcs8_from_sk, SECRET(1), PQMCU_NAME(pkcs8_from_sk)(BYTES(0), BYTES(1)))
DEFINE(pkcs8_both_from_seed, SECRET(1), PQMCU_NAME(pkcs8_both_from_seed)(BYTES(0), BYTES(1)))

DEFINE(selftest, (void)c, PQMCU_NAME(selftest)())
DEFINE(pairwise_test, SECRET(1), PQMCU_NAME(pairwise_test)(BYTES(0), BYTES(1)))

#define KEY_ENTRIES                                                                                \
    ENTRY(pk_from_sk), ENTRY(pk_from_spki), ENTRY(spki_from_pk), ENTRY(sk_from_pkcs8),             \
        ENTRY(pkcs8_from_seed), ENTRY(pkcs8_from_sk), ENTRY(pkcs8_both_from_seed),                 \
        ENTRY(selftest), ENTRY(pairwise_test)

#endif
