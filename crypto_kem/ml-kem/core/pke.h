/* K-PKE (FIPS 203, section 5), which is secure only against chosen plaintexts. */
#ifndef PQMCU_ML_KEM_PKE_H
#define PQMCU_ML_KEM_PKE_H

#include "vector.h"
#include "wipe.h"

/* All that an operation keeps of secrets beyond the reach of wipe_stack. Its owner wipes it. */
typedef struct {
    poly sum;
    vector v;
    uint8_t message[SEED_BYTES];
    uint8_t seeds[2 * SEED_BYTES]; /* what G gives: rho or the shared key, then the noise's seed */
    uint8_t difference;
} workspace;

/* Wipes the workspace and the stack below it. */
#define WORKSPACE_WIPE(w)                                                                          \
    do {                                                                                           \
        wipe(w, sizeof(workspace));                                                                \
        wipe_stack();                                                                              \
    } while (0)

/* From the two seeds, writes `pk`, and s at the start of `sk`. */
#define pke_keygen PQMCU_NAME(pke_keygen)
void pke_keygen(uint8_t *pk, uint8_t *sk, workspace *w);

/* Encrypts the message with the second seed, into `out`. With NULL for `out`, it sets `difference`
 * instead: to zero if and only if the ciphertext is `expected`. */
#define pke_encrypt PQMCU_NAME(pke_encrypt)
void pke_encrypt(uint8_t *out, const uint8_t *expected, const uint8_t *pk, workspace *w);

/* Sets the message. */
#define pke_decrypt PQMCU_NAME(pke_decrypt)
void pke_decrypt(const uint8_t *ct, const uint8_t *sk, workspace *w);

#endif
