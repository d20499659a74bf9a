/* Gives a drop-in's functions, which may be macros, the names that sizes are measured from. */
#include "../drop-in/drop_in_api.h"

#if DROP_IN_KEM
int PQMCU_NAME(keypair)(uint8_t *pk, uint8_t *sk) {
    return THEIR(crypto_kem_keypair)(pk, sk);
}

int PQMCU_NAME(enc)(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    return THEIR(crypto_kem_enc)(ct, ss, pk);
}

int PQMCU_NAME(dec)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return THEIR(crypto_kem_dec)(ss, ct, sk);
}
#else
int PQMCU_NAME(keypair)(uint8_t *pk, uint8_t *sk) {
    return THEIR(crypto_sign_keypair)(pk, sk);
}

int PQMCU_NAME(sign)(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    return THEIR(crypto_sign)(sm, smlen, m, mlen, sk);
}

int PQMCU_NAME(open)(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk) {
    return THEIR(crypto_sign_open)(m, mlen, sm, smlen, pk);
}
#endif
