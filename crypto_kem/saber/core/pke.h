/* Saber's public-key encryption, which is secure only against chosen plaintexts. */
#ifndef PQMCU_SABER_PKE_H
#define PQMCU_SABER_PKE_H

#include <stdbool.h>

#include "params.h"

/* Given the matrix's seed in `pk`, writes the rest of `pk`, and s at the start of `sk`. */
#define pke_keygen PQMCU_NAME(pke_keygen)
void pke_keygen(uint8_t *pk, uint8_t *sk, const uint8_t seed[SEED_BYTES]);

/* Writes the ciphertext to `out`. With NULL for `out`, compares it with `expected` instead, and
 * returns 0 if they are equal and 1 to 255 if not. That answer is secret. */
#define pke_encrypt PQMCU_NAME(pke_encrypt)
uint8_t pke_encrypt(uint8_t *out, const uint8_t *expected, const uint8_t message[SEED_BYTES],
                    const uint8_t seed[SEED_BYTES], const uint8_t *pk);

/* False if a coefficient of s is out of range, for which multipliers would disagree. */
#define pke_decrypt PQMCU_NAME(pke_decrypt)
bool pke_decrypt(uint8_t message[SEED_BYTES], const uint8_t *ct, const uint8_t *sk);

#endif
