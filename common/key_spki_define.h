/* Public keys as SubjectPublicKeyInfo (RFC 9881 and RFC 9935).
 *
 * This defines two functions of api.h. A family includes it in one file, after what gives
 * KEYS_HAVE_DER, OID_GROUP, OID_NUMBER and PK_IS_VALID. */
#include "key_der.h"

static const IN_FLASH uint8_t spki_prefix[] = {
    DER_SPKI(OID_GROUP, OID_NUMBER, CRYPTO_PUBLICKEYBYTES)};

_Static_assert(sizeof spki_prefix + CRYPTO_PUBLICKEYBYTES == CRYPTO_SPKIBYTES, "SPKI layout");

int PQMCU_NAME(pk_from_spki)(uint8_t *pk, const uint8_t *der, size_t derlen) {
    if (!KEYS_HAVE_DER || derlen != CRYPTO_SPKIBYTES ||
        !der_starts_with(der, spki_prefix, sizeof spki_prefix) ||
        !PK_IS_VALID(der + sizeof spki_prefix)) {
        return CRYPTO_ERROR_KEY;
    }
    memcpy(pk, der + sizeof spki_prefix, CRYPTO_PUBLICKEYBYTES);
    return 0;
}

int PQMCU_NAME(spki_from_pk)(uint8_t der[CRYPTO_SPKIBYTES], const uint8_t *pk) {
    if (!KEYS_HAVE_DER) {
        return CRYPTO_ERROR_KEY;
    }
    memcpy(der_put(der, spki_prefix, sizeof spki_prefix), pk, CRYPTO_PUBLICKEYBYTES);
    return 0;
}
