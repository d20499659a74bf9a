/* The known answers that a device checks on itself. Nothing here is secret. */
#include "selftest.h"

#include "params.h"
#include "selftest_answers.h"

/* `ct` first holds the public key, of which `sk` has a copy. The seed is the message too. */
int crypto_kem_selftest(void) {
    const uint8_t seed[CRYPTO_SEEDBYTES] = {SELFTEST_SEED};
    uint8_t sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_PUBLICKEYBYTES], ss[CRYPTO_BYTES];

    bool passed =
        crypto_kem_keypair_derand(ct, sk, seed) == 0 && hashes_to(selftest_pk, ct, sizeof ct) &&
        hashes_to(selftest_sk, sk, sizeof sk) && crypto_kem_check_sk(sk) == 0 &&
        crypto_kem_enc_derand(ct, ss, sk + SK_PK, seed) == 0 &&
        hashes_to(selftest_ct, ct, CRYPTO_CIPHERTEXTBYTES) && hashes_to(selftest_ss, ss, sizeof ss);
    if (passed) {
        ct[CT_V] ^= 1;
        passed = crypto_kem_dec(ss, ct, sk) == 0 && hashes_to(selftest_rejection, ss, sizeof ss);
        ct[CT_V] ^= 1;
        passed &= crypto_kem_dec(ss, ct, sk) == 0 && hashes_to(selftest_ss, ss, sizeof ss);
        sk[SK_PK + 2] = UINT8_MAX; /* the top of a coefficient, which is then above q */
        passed &= crypto_kem_check_pk(sk + SK_PK) != 0 && crypto_kem_check_sk(sk) != 0;
    }
    return passed ? 0 : CRYPTO_ERROR_SELFTEST;
}
