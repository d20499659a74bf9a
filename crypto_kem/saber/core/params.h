/* The parameters of Saber's round-3 specification, and the layout of keys and ciphertexts. */
#ifndef PQMCU_SABER_PARAMS_H
#define PQMCU_SABER_PARAMS_H

#include "api.h"

#define N 256
#define Q_BITS 13 /* the matrix */
#define P_BITS 10 /* rounded vectors */

/* The rank, the bits of the masked message, and the bound on a secret's coefficients (mu / 2). */
#if defined(PQMCU_SCHEME_LIGHTSABER)
#define L 2
#define T_BITS 3
#define ETA 5
#elif defined(PQMCU_SCHEME_SABER)
#define L 3
#define T_BITS 4
#define ETA 4
#else
#define L 4
#define T_BITS 6
#define ETA 3
#endif

#define SEED_BYTES 32 /* also of a message and of a digest */
#define Q_BYTES (N / 8 * Q_BITS)
#define P_BYTES (N / 8 * P_BITS)
#define T_BYTES (N / 8 * T_BITS)
#define COIN_BYTES (N / 8 * 2 * ETA)

/* Offsets. A public key and a ciphertext start with a rounded vector, and a secret key with s. */
#define PK_SEED (L * P_BYTES)
#define CT_MESSAGE (L * P_BYTES)
#define SK_PK (L * Q_BYTES)
#define SK_PK_HASH (SK_PK + CRYPTO_PUBLICKEYBYTES)
#define SK_REJECTION (SK_PK_HASH + SEED_BYTES)

_Static_assert(PK_SEED + SEED_BYTES == CRYPTO_PUBLICKEYBYTES, "public key layout");
_Static_assert(CT_MESSAGE + T_BYTES == CRYPTO_CIPHERTEXTBYTES, "ciphertext layout");
_Static_assert(SK_REJECTION + SEED_BYTES == CRYPTO_SECRETKEYBYTES, "secret key layout");

#endif
