/* The parameters of FIPS 203 (Table 2) and the layout of keys and ciphertexts. */
#ifndef PQMCU_ML_KEM_PARAMS_H
#define PQMCU_ML_KEM_PARAMS_H

#include "namespace.h"

#define N 256
#define Q 3329 /* 13 * 2^8 + 1 */
#define ETA2 2

#if defined(PQMCU_SCHEME_ML_KEM_512)
#define K 2
#define ETA1 3
#define U_BITS 10
#define V_BITS 4
#elif defined(PQMCU_SCHEME_ML_KEM_768)
#define K 3
#define ETA1 2
#define U_BITS 10
#define V_BITS 4
#else
#define K 4
#define ETA1 2
#define U_BITS 11
#define V_BITS 5
#endif

#define KEY_BITS 12

#define SEED_BYTES 32 /* also of a message and of a digest */
#define KEY_BYTES (N / 8 * KEY_BITS)
#define U_BYTES (N / 8 * U_BITS)
#define V_BYTES (N / 8 * V_BITS)

/* Offsets. A public key starts with t, a secret key with s, and a ciphertext with u. */
#define PK_RHO (K * KEY_BYTES)
#define SK_PK (K * KEY_BYTES)
#define SK_PK_HASH (SK_PK + PK_RHO + SEED_BYTES)
#define SK_Z (SK_PK_HASH + SEED_BYTES)
#define CT_V (K * U_BYTES)

#ifndef __ASSEMBLER__
#include "api.h"

_Static_assert(PK_RHO + SEED_BYTES == CRYPTO_PUBLICKEYBYTES, "public key layout");
_Static_assert(SK_Z + SEED_BYTES == CRYPTO_SECRETKEYBYTES, "secret key layout");
_Static_assert(CT_V + V_BYTES == CRYPTO_CIPHERTEXTBYTES, "ciphertext layout");

typedef int16_t coeff;

/* Aligned, so that a kernel may move two coefficients at once. */
typedef struct {
    _Alignas(uint32_t) coeff c[N];
} poly;
#endif

#endif
