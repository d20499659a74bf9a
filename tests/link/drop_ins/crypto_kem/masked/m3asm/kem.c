#include "api.h"
#include "fips202.h"
#include "hal.h"
#include "randombytes.h"
#include "sendfn.h"

uint8_t mask(uint8_t a, uint8_t b);

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    hal_send_str("a line of its own");
    send_unsignedll("and a number:", hal_get_time());
    randombytes(sk, MASK_BYTES);
    for (unsigned i = 0; i < MASK_BYTES; i++) {
        pk[i] = sk[i];
    }
    return 0;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    randombytes(ct, MASK_BYTES);
    return crypto_kem_dec(ss, ct, pk);
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t secret[MASK_BYTES];
    for (unsigned i = 0; i < MASK_BYTES; i++) {
        secret[i] = mask(ct[i], sk[i]);
    }
    sha3_256(ss, secret, MASK_BYTES);
    return 0;
}
