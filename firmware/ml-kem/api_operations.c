/* One operation for each function of api.h, with its buffers in their order.
 * mupq/families/ml_kem/api.py is the other end. */
#include "kem_operations.h"
#include "key_operations.h"
#include "params.h"

/* Between s and z lie the public key and its hash. */
static void secret_key(const uint8_t *sk) {
    SECRET_BYTES(sk, SK_PK);
    SECRET_BYTES(sk + SK_Z, SEED_BYTES);
}

DEFINE(keypair_derand, SECRET(2), crypto_kem_keypair_derand(BYTES(0), BYTES(1), BYTES(2)))
DEFINE(enc_derand, SECRET(3), crypto_kem_enc_derand(BYTES(0), BYTES(1), BYTES(2), BYTES(3)))
DEFINE(check_pk, , crypto_kem_check_pk(BYTES(0)))
DEFINE(check_sk, secret_key(BYTES(0)), crypto_kem_check_sk(BYTES(0)))

const IN_FLASH operation api_operations[] = {
    KEM_ENTRIES,     ENTRY(keypair_derand), ENTRY(enc_derand), ENTRY(check_pk),
    ENTRY(check_sk), KEY_ENTRIES,           END_OF_OPERATIONS,
};
