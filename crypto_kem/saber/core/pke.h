/* Saber's public-key encryption, which is secure only against chosen plaintexts. */
#ifndef PQMCU_SABER_PKE_H
#define PQMCU_SABER_PKE_H

#include <stdbool.h>

#include "params.h"

/* Given the matrix's seed in `pk`, writes the rest of `pk`, and s at the start of `sk`. */
#define pke_keygen PQMCU_NAME(pke_keygen)
void pke_keygen(uint8_t *pk, uint8_t *sk, const uint8_t seed[SEED_BYTES]);

/* A ciphertext to compare with. `differs` starts at 0, and stays so only if the two are equal. It
 * is secret, and is kept here so that it stays out of frames that nobody wipes. */
typedef struct {
    const uint8_t *ct;
    uint8_t differs;
} comparison;

/* Writes the ciphertext to `out`. With NULL for `out`, compares it instead. */
#define pke_encrypt PQMCU_NAME(pke_encrypt)
void pke_encrypt(uint8_t *out, comparison *expected, const uint8_t message[SEED_BYTES],
                 const uint8_t seed[SEED_BYTES], const uint8_t *pk);

/* False if a coefficient of s is out of range, for which multipliers would disagree. */
#define pke_decrypt PQMCU_NAME(pke_decrypt)
bool pke_decrypt(uint8_t message[SEED_BYTES], const uint8_t *ct, const uint8_t *sk);

#endif
