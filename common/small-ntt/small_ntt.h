/* Products modulo x^256 + 1 and a prime q = 1 modulo 256 below 2^13, on Armv7-M: an NTT of seven
 * layers, and 128 products modulo x^2 - zeta. It uses no long multiply, and is constant-time.
 *
 * One .S file of the user includes small_ntt_define.h and says `define_small_ntt q, root, ...` for
 * each prime. For q = 257 that gives the Fermat number transform, whose first layers only shift. */
#ifndef PQMCU_SMALL_NTT_H
#define PQMCU_SMALL_NTT_H

#include "namespace.h"

#define small_ntt_multiply PQMCU_NAME(small_ntt_multiply)
#define small_ntt_accumulate PQMCU_NAME(small_ntt_accumulate)

#ifndef __ASSEMBLER__
#include <stdint.h>

/* For each b0 + b1 x: b0, b1 and b1 zeta, with |.| <= q / 2. */
typedef struct {
    int16_t c[128][3];
} small_ntt_factor;

/* `out` may be `in`. In: |x| <= 2^12, or 4 for q = 257. Out: |x| <= 2^12 + 7 q / 2, or q / 2 for
 * q = 257. */
typedef void small_ntt_forward(int32_t out[256], const int32_t in[256]);

/* In: what the forward transform gives. */
typedef void small_ntt_narrow(small_ntt_factor *out, const int32_t in[256]);

/* In place. In: a sum of at most four products, or one for q = 257. Out: |x| <= q / 2. */
typedef void small_ntt_inverse(int32_t sum[256]);

/* sum = a b, and sum += a b, unreduced, for a transformed `a`. */
void small_ntt_multiply(int32_t sum[256], const int32_t a[256], const small_ntt_factor *b);
void small_ntt_accumulate(int32_t sum[256], const int32_t a[256], const small_ntt_factor *b);

#endif
#endif
