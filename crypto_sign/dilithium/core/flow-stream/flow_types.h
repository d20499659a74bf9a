/* The flow for little RAM. It works in one polynomial. A is sampled as it is used and y is sampled
 * twice; the key stays packed; sums and the low bits of w take three bytes a coefficient.
 *
 * Products with A go column by column into a band of rows, and each band transforms the vector
 * again. Signing needs all k rows anyway. For the other operations, the manifest options
 * KEYGEN_BAND and VERIFY_BAND trade 768 bytes a row against those transforms. */
#ifndef PQMCU_DILITHIUM_FLOW_TYPES_H
#define PQMCU_DILITHIUM_FLOW_TYPES_H

#include "challenge.h"
#include "matrix.h"

#ifndef KEYGEN_BAND
#define KEYGEN_BAND K
#endif
#ifndef VERIFY_BAND
#define VERIFY_BAND K
#endif

typedef struct {
    ntt_poly work;
    stored_row sum[KEYGEN_BAND];
} keygen_space;

typedef struct {
    const uint8_t *sk;
} signing_key;

typedef struct {
    const uint8_t *mask_seed;
    unsigned nonce;
    challenge_factor c;
    ntt_poly work;
    stored_row low[K];
} sign_space;

typedef struct {
    const uint8_t *sig;
    const uint8_t *pk;
    challenge_factor c;
    ntt_poly work;
    stored_row sum[VERIFY_BAND];
} verify_space;

#endif
