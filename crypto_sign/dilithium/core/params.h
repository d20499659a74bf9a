/* The parameters of FIPS 204 (Table 1) and the layout of keys and signatures. */
#ifndef PQMCU_DILITHIUM_PARAMS_H
#define PQMCU_DILITHIUM_PARAMS_H

#include "namespace.h"

#define N 256
#define D 13

#if defined(PQMCU_SCHEME_DILITHIUM2) || defined(PQMCU_SCHEME_ML_DSA_44)
#define LEVEL 2
#define K 4
#define L 4
#define ETA 2
#define TAU 39
#define OMEGA 80
#define GAMMA1_LOG 17
#define HIGH_COUNT 44 /* (q - 1) / (2 gamma2): how many values the high bits take */
#elif defined(PQMCU_SCHEME_DILITHIUM3) || defined(PQMCU_SCHEME_ML_DSA_65)
#define LEVEL 3
#define K 6
#define L 5
#define ETA 4
#define TAU 49
#define OMEGA 55
#define GAMMA1_LOG 19
#define HIGH_COUNT 16
#else
#define LEVEL 5
#define K 8
#define L 7
#define ETA 2
#define TAU 60
#define OMEGA 75
#define GAMMA1_LOG 19
#define HIGH_COUNT 16
#endif

#define Q 8380417 /* 2^23 - 2^13 + 1; a long where int has 16 bits */
#define GAMMA1 (131072 << (GAMMA1_LOG - 17))
#define GAMMA2 ((Q - 1) / (2 * HIGH_COUNT))
#define BETA (TAU * ETA)

#define Q_INVERSE 58728449 /* q^-1 modulo 2^32, which is 0x03802001 */

/* Bits of a packed coefficient, and bytes of a packed polynomial. */
#if ETA == 2
#define SMALL_BITS 3
#else
#define SMALL_BITS 4
#endif
#if HIGH_COUNT == 44
#define W1_BITS 6
#else
#define W1_BITS 4
#endif
#define T0_BITS D
#define T1_BITS (23 - D)
#define Z_BITS (GAMMA1_LOG + 1)

#define SMALL_BYTES (N / 8 * SMALL_BITS)
#define T0_BYTES (N / 8 * T0_BITS)
#define T1_BYTES (N / 8 * T1_BITS)
#define W1_BYTES (N / 8 * W1_BITS)
#define Z_BYTES (N / 8 * Z_BITS)

#ifndef __ASSEMBLER__
#include "api.h"

#define SEED_BYTES 32      /* rho and K */
#define LONG_SEED_BYTES 64 /* the seeds of s1 and s2, and of the masks */
#define TR_BYTES CRYPTO_TRBYTES
#define MU_BYTES CRYPTO_MUBYTES
#define COMMITMENT_BYTES (CRYPTO_FIPS204 ? 8 * K : 32) /* c~: lambda / 4, which equals 8 k */
#define HINT_BYTES (OMEGA + K)

/* Offsets. Both keys start with rho, and a signature starts with c~. */
#define PK_T1(i) (SEED_BYTES + T1_BYTES * (i))
#define SK_KEY SEED_BYTES
#define SK_TR (SK_KEY + SEED_BYTES)
#define SK_S1(j) (SK_TR + TR_BYTES + SMALL_BYTES * (j))
#define SK_S2(i) (SK_S1(L) + SMALL_BYTES * (i))
#define SK_T0(i) (SK_S2(K) + T0_BYTES * (i))
#define SIG_Z(j) (COMMITMENT_BYTES + Z_BYTES * (j))
#define SIG_HINT SIG_Z(L)

_Static_assert(PK_T1(K) == CRYPTO_PUBLICKEYBYTES, "public key layout");
_Static_assert(SK_T0(K) == CRYPTO_SECRETKEYBYTES, "secret key layout");
_Static_assert(SIG_HINT + HINT_BYTES == CRYPTO_BYTES, "signature layout");
#endif

#endif
