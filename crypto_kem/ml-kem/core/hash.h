/* The hash functions of FIPS 203 (section 4.1). All of them hash a seed and then some more.
 *
 * An output may overlap the inputs. The state is left for wipe_stack. */
#ifndef PQMCU_ML_KEM_HASH_H
#define PQMCU_ML_KEM_HASH_H

#include <stdbool.h>

#include "params.h"
#include "shake.h"

typedef enum { HASH_G, HASH_H, HASH_J } hash_function;

/* G writes two seeds, and H and J one. */
#define hash_pair PQMCU_NAME(hash_pair)
void hash_pair(uint8_t *out, hash_function which, const uint8_t seed[SEED_BYTES],
               const uint8_t *more, size_t length);

static inline void hash_key(uint8_t out[SEED_BYTES], const uint8_t pk[CRYPTO_PUBLICKEYBYTES]) {
    hash_pair(out, HASH_H, pk, pk + SEED_BYTES, CRYPTO_PUBLICKEYBYTES - SEED_BYTES);
}

/* Starts XOF(rho, j, i) for entry (i, j) of the matrix, or that of entry (j, i). */
static inline void xof_begin(shake *xof, const uint8_t rho[SEED_BYTES], unsigned i, unsigned j,
                             bool transposed) {
    const unsigned indices = transposed ? i | j << 8 : j | i << 8;
    shake_begin_stream(xof, SHAKE128_RATE, rho, SEED_BYTES, (uint16_t)indices);
}

/* Starts PRF(seed, nonce). It is REPLACEABLE. */
#define prf_begin PQMCU_NAME(prf_begin)
void prf_begin(shake *prf, const uint8_t seed[SEED_BYTES], unsigned nonce);

#endif
