/* The checks of a secret key that came from elsewhere. */
#include "compare.h"
#include "compiler.h"
#include "libc.h"
#include "params.h"
#include "wipe.h"

_Static_assert(CRYPTO_CIPHERTEXTBYTES <= CRYPTO_PUBLICKEYBYTES, "a key's buffer takes either");

/* The pairwise test of FIPS 203, section 7.1. rho serves as the message, so only the key that a
 * damaged s leads to is secret. s is stored transformed: one wrong value spoils all it decrypts. */
NEVER_INLINE static bool is_consistent(uint8_t *ct, const uint8_t *sk) {
    uint8_t sent[CRYPTO_BYTES], received[CRYPTO_BYTES];
    const uint8_t *const pk = sk + SK_PK;

    PUBLIC_BYTES(pk, SK_Z - SK_PK, "they are the public key and its hash");
    if (crypto_kem_check_sk(sk) || crypto_kem_enc_derand(ct, sent, pk, pk + PK_RHO)) {
        return false;
    }
    crypto_kem_dec(received, ct, sk);
    return !key_check_failed(compare_bytes(sent, received, CRYPTO_BYTES));
}

int crypto_kem_pk_from_sk(uint8_t *pk, const uint8_t *sk) {
    const bool consistent = is_consistent(pk, sk);
    if (consistent) {
        memcpy(pk, sk + SK_PK, CRYPTO_PUBLICKEYBYTES);
    } else {
        wipe(pk, CRYPTO_PUBLICKEYBYTES);
    }
    wipe_stack();
    return consistent ? 0 : CRYPTO_ERROR_KEY;
}

int crypto_kem_pairwise_test(const uint8_t *pk, const uint8_t *sk) {
    uint8_t own[CRYPTO_PUBLICKEYBYTES];
    return crypto_kem_pk_from_sk(own, sk) || memcmp(own, pk, sizeof own) ? CRYPTO_ERROR_KEY : 0;
}
