/* Secret keys as PKCS #8, in three forms whose lengths differ (RFC 9881 and RFC 9935).
 *
 * This defines four functions of api.h. A family includes it in one file, after what gives
 * KEYS_HAVE_DER, OID_GROUP, OID_NUMBER and sk_from_seed. Its pk_from_sk must check the key. */
#include "key_der.h"
#include "wipe.h"

static const IN_FLASH uint8_t seed_prefix[] = {
    DER_PKCS8_SEED(OID_GROUP, OID_NUMBER, CRYPTO_SEEDBYTES)};
static const IN_FLASH uint8_t expanded_prefix[] = {
    DER_PKCS8_EXPANDED(OID_GROUP, OID_NUMBER, CRYPTO_SECRETKEYBYTES)};
static const IN_FLASH uint8_t both_prefix[] = {
    DER_PKCS8_BOTH(OID_GROUP, OID_NUMBER, CRYPTO_SEEDBYTES, CRYPTO_SECRETKEYBYTES)};
static const IN_FLASH uint8_t both_between[] = {DER_PKCS8_BETWEEN(CRYPTO_SECRETKEYBYTES)};

#define BOTH_SEED_END (sizeof both_prefix + CRYPTO_SEEDBYTES)
#define BOTH_SK (BOTH_SEED_END + sizeof both_between)

_Static_assert(sizeof seed_prefix + CRYPTO_SEEDBYTES == CRYPTO_PKCS8_SEEDBYTES &&
                   sizeof expanded_prefix + CRYPTO_SECRETKEYBYTES == CRYPTO_PKCS8_EXPANDEDBYTES &&
                   BOTH_SK + CRYPTO_SECRETKEYBYTES == CRYPTO_PKCS8_BOTHBYTES,
               "PKCS #8 layouts");

NEVER_INLINE static bool is_consistent(const uint8_t *sk) {
    uint8_t pk[CRYPTO_PUBLICKEYBYTES];
    int status = PQMCU_NAME(pk_from_sk)(pk, sk);
    wipe_stack(); /* the caller's wipe does not reach below `pk` */
    return status == 0;
}

NEVER_INLINE static int read_pkcs8(uint8_t *sk, const uint8_t *der, size_t derlen) {
    bool consistent = true;
    if (derlen == CRYPTO_PKCS8_SEEDBYTES && der_starts_with(der, seed_prefix, sizeof seed_prefix)) {
        sk_from_seed(sk, der + sizeof seed_prefix);
    } else if (derlen == CRYPTO_PKCS8_EXPANDEDBYTES &&
               der_starts_with(der, expanded_prefix, sizeof expanded_prefix)) {
        memcpy(sk, der + sizeof expanded_prefix, CRYPTO_SECRETKEYBYTES);
        consistent = is_consistent(sk);
    } else if (derlen == CRYPTO_PKCS8_BOTHBYTES &&
               der_starts_with(der, both_prefix, sizeof both_prefix) &&
               der_starts_with(der + BOTH_SEED_END, both_between, sizeof both_between)) {
        sk_from_seed(sk, der + sizeof both_prefix);
        consistent = !key_check_failed(compare_bytes(sk, der + BOTH_SK, CRYPTO_SECRETKEYBYTES));
    } else {
        return CRYPTO_ERROR_KEY;
    }
    if (!consistent) {
        wipe(sk, CRYPTO_SECRETKEYBYTES);
    }
    return consistent ? 0 : CRYPTO_ERROR_KEY;
}

int PQMCU_NAME(sk_from_pkcs8)(uint8_t *sk, const uint8_t *der, size_t derlen) {
    int status = KEYS_HAVE_DER ? read_pkcs8(sk, der, derlen) : CRYPTO_ERROR_KEY;
    wipe_stack();
    return status;
}

int PQMCU_NAME(pkcs8_from_seed)(uint8_t der[CRYPTO_PKCS8_SEEDBYTES],
                                const uint8_t seed[CRYPTO_SEEDBYTES]) {
    if (!KEYS_HAVE_DER) {
        return CRYPTO_ERROR_KEY;
    }
    memcpy(der_put(der, seed_prefix, sizeof seed_prefix), seed, CRYPTO_SEEDBYTES);
    return 0;
}

int PQMCU_NAME(pkcs8_from_sk)(uint8_t der[CRYPTO_PKCS8_EXPANDEDBYTES], const uint8_t *sk) {
    if (!KEYS_HAVE_DER) {
        return CRYPTO_ERROR_KEY;
    }
    memcpy(der_put(der, expanded_prefix, sizeof expanded_prefix), sk, CRYPTO_SECRETKEYBYTES);
    return 0;
}

int PQMCU_NAME(pkcs8_both_from_seed)(uint8_t der[CRYPTO_PKCS8_BOTHBYTES],
                                     const uint8_t seed[CRYPTO_SEEDBYTES]) {
    if (!KEYS_HAVE_DER) {
        return CRYPTO_ERROR_KEY;
    }
    memcpy(der_put(der, both_prefix, sizeof both_prefix), seed, CRYPTO_SEEDBYTES);
    sk_from_seed(der_put(der + BOTH_SEED_END, both_between, sizeof both_between), seed);
    wipe_stack();
    return 0;
}
