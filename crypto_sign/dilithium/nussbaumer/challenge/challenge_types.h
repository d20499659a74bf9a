/* c s1 and c s2 modulo a small prime, and c t0 modulo 2^24. Serves flow-ram, on Armv7-M. */
#ifndef PQMCU_DILITHIUM_CHALLENGE_TYPES_H
#define PQMCU_DILITHIUM_CHALLENGE_TYPES_H

#include "nussbaumer.h"
#include "sample.h"
#include "small_ntt.h"

typedef struct {
    challenge terms;
    poly small;
    nussbaumer_matrix wide; /* from flow_begin_ct0 on */
} challenge_factor;

typedef small_ntt_factor small_factor;

/* At level 5 a transformed t0 would not fit beside A in 112 KiB. It is transformed when it is used,
 * which is about once a signature anyway. */
#define KEEPS_T0_TRANSFORMED (LEVEL < 5)

#if KEEPS_T0_TRANSFORMED
typedef nussbaumer_vector wide_factor;
#else
typedef const uint8_t *wide_factor;
#endif

#endif
