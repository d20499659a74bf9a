/* The parameters of the Falcon specification (version 1.2), Table 3.3, and its headers. */
#ifndef PQMCU_FALCON_PARAMS_H
#define PQMCU_FALCON_PARAMS_H

#include "api.h"

#define Q 12289

#if CRYPTO_PUBLICKEYBYTES == 897
#define LOG_N 9
#define NORM_BOUND UINT32_C(34034726) /* floor(beta^2) */
#define PADDED_BYTES 666
#else
#define LOG_N 10
#define NORM_BOUND UINT32_C(70265242)
#define PADDED_BYTES 1280
#endif

#define N (1 << LOG_N)
#define PADDED_LAYOUT (CRYPTO_BYTES == PADDED_BYTES)
#define NONCE_BYTES 40

#define KEY_HEADER (0x00 + LOG_N)
#define ATTACHED_HEADER (0x20 + LOG_N)
#define DETACHED_HEADER (0x30 + LOG_N)

#endif
