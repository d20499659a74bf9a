/* Packed polynomials (FIPS 204, section 7.1). Every function here is REPLACEABLE, and all are
 * constant-time. "Small" is s1 or s2. */
#ifndef PQMCU_DILITHIUM_ENCODE_H
#define PQMCU_DILITHIUM_ENCODE_H

#include <stdbool.h>

#include "ring.h"

/* Whether every field of s1 and s2 in `sk` is at most 2 eta. The answer is public. */
#define secret_key_is_valid PQMCU_NAME(secret_key_is_valid)
bool secret_key_is_valid(const uint8_t *sk);

/* Out: |x| <= eta, for a valid key. */
#define decode_small PQMCU_NAME(decode_small)
void decode_small(poly *out, const uint8_t in[SMALL_BYTES]);

/* Out: -2^12 < x <= 2^12. */
#define decode_t0 PQMCU_NAME(decode_t0)
void decode_t0(poly *out, const uint8_t in[T0_BYTES]);

/* Out: 0 <= x < 2^10. */
#define decode_t1 PQMCU_NAME(decode_t1)
void decode_t1(poly *out, const uint8_t in[T1_BYTES]);

/* `count` coefficients of z or y, a positive multiple of 16. Out: -gamma1 < x <= gamma1. `in` may
 * be the last bytes of the output. */
#define decode_z PQMCU_NAME(decode_z)
void decode_z(coeff *out, const uint8_t *in, unsigned count);

/* In: -gamma1 < x <= gamma1. `out` may be the start of `z`. */
#define encode_z PQMCU_NAME(encode_z)
void encode_z(uint8_t out[Z_BYTES], const poly *z);

/* In: 0 <= x < HIGH_COUNT. `out` may be the start of `w1`. */
#define encode_w1 PQMCU_NAME(encode_w1)
void encode_w1(uint8_t out[W1_BYTES], const poly *w1);

/* Power2Round, and the packing of both halves. In: 0 <= x < q. */
#define encode_t PQMCU_NAME(encode_t)
void encode_t(uint8_t t1[T1_BYTES], uint8_t t0[T0_BYTES], const poly *t);

#endif
