/* The tests that a device runs on itself: known answers, and the consistency of a key pair. */
#include "selftest.h"
#include "libc.h"
#include "params.h"
#include "selftest_answers.h"
#include "wipe.h"

/* The keys are made again, so that the public one is not on the stack during signing. */
NEVER_INLINE static bool verifies_only(const uint8_t *sig, uint8_t message[2], uint8_t *sk,
                                       const uint8_t seed[CRYPTO_SEEDBYTES]) {
    uint8_t pk[CRYPTO_PUBLICKEYBYTES];
    crypto_sign_keypair_seeded(pk, sk, seed);
    if (!hashes_to(selftest_pk, pk, sizeof pk) ||
        crypto_sign_verify(sig, CRYPTO_BYTES, message, 2, pk) != 0) {
        return false;
    }
    message[0] ^= 1;
    return crypto_sign_verify(sig, CRYPTO_BYTES, message, 2, pk) == CRYPTO_ERROR_SIGNATURE;
}

/* Nothing here is secret. A signature's buffer has room for a public key. */
int crypto_sign_selftest(void) {
    const uint8_t seed[CRYPTO_SEEDBYTES] = {0};
    uint8_t message[] = {SELFTEST_MESSAGE % 256, SELFTEST_MESSAGE / 256};
    uint8_t sk[CRYPTO_SECRETKEYBYTES], sig[CRYPTO_BYTES];

    const bool passed =
        crypto_sign_keypair_seeded(sig, sk, seed) == 0 && hashes_to(selftest_sk, sk, sizeof sk) &&
        crypto_sign_signature_seeded(sig, message, sizeof message, NULL, 0, NULL, sk) == 0 &&
        hashes_to(selftest_signature, sig, sizeof sig) && verifies_only(sig, message, sk, seed);
    return passed ? 0 : CRYPTO_ERROR_SELFTEST;
}

/* Signing alone would seldom notice a damaged t0. The start of `pk` serves as mu. No message is
 * known to have that one, so the signature that stays on the stack is of no use to anybody. */
int crypto_sign_pairwise_test(const uint8_t *pk, const uint8_t *sk) {
    const uint8_t *const mu = pk;
    uint8_t sig[CRYPTO_BYTES];

    const bool passed = crypto_sign_pk_from_sk(sig, sk) == 0 &&
                        memcmp(sig, pk, CRYPTO_PUBLICKEYBYTES) == 0 &&
                        crypto_sign_signature_mu(sig, mu, NULL, sk) == 0 &&
                        crypto_sign_verify_mu(sig, sizeof sig, mu, pk) == 0;
    wipe_stack();
    return passed ? 0 : CRYPTO_ERROR_KEY;
}
