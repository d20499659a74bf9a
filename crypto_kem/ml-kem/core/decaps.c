/* Algorithms 18 and 21 of FIPS 203, and the check of their key. */
#include "compare.h"
#include "hash.h"
#include "libc.h"
#include "pke.h"

int crypto_kem_check_sk(const uint8_t *sk) {
    uint8_t digest[SEED_BYTES];

    hash_key(digest, sk + SK_PK);
    return memcmp(digest, sk + SK_PK_HASH, SEED_BYTES) ? CRYPTO_ERROR_KEY : 0;
}

/* Implicit rejection: unless the ciphertexts were equal, the key becomes J(z, c). It is always
 * computed, and the mask that chooses is left for wipe_stack. */
NEVER_INLINE static void choose_key(uint8_t *ss, const uint8_t *ct, const uint8_t *sk,
                                    workspace *w) {
    hash_pair(w->message, HASH_J, sk + SK_Z, ct, CRYPTO_CIPHERTEXTBYTES);
    replace_unless_zero(w->seeds, w->message, CRYPTO_BYTES, w->difference);
    memcpy(ss, w->seeds, CRYPTO_BYTES);
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    workspace w;

    pke_decrypt(ct, sk, &w);
    hash_pair(w.seeds, HASH_G, w.message, sk + SK_PK_HASH, SEED_BYTES);
    pke_encrypt(NULL, ct, sk + SK_PK, &w);
    choose_key(ss, ct, sk, &w);
    WORKSPACE_WIPE(&w);
    return 0;
}
