/* Polynomials to and from bytes, with the rounding that goes with each. All is constant-time. */
#ifndef PQMCU_SABER_PACKING_H
#define PQMCU_SABER_PACKING_H

#include "product.h"

/* Out: centred, -2^12 <= x < 2^12 and -2^9 <= x < 2^9. */
#define unpack_q PQMCU_NAME(unpack_q)
void unpack_q(poly *out, const uint8_t in[Q_BYTES]);

#define unpack_p PQMCU_NAME(unpack_p)
void unpack_p(poly *out, const uint8_t in[P_BYTES]);

/* The centred binomial distribution. Out: |x| <= ETA. */
#define unpack_coins PQMCU_NAME(unpack_coins)
void unpack_coins(poly *out, const uint8_t in[COIN_BYTES]);

#define pack_q PQMCU_NAME(pack_q)
void pack_q(uint8_t out[Q_BYTES], const poly *in);

/* Rounds from modulo 2^13 to modulo 2^10. */
#define pack_rounded PQMCU_NAME(pack_rounded)
void pack_rounded(uint8_t out[P_BYTES], const poly *in);

/* Hides a message under v, which counts modulo 2^10, and recovers it. Both use `v` up. */
#define mask_message PQMCU_NAME(mask_message)
void mask_message(uint8_t out[T_BYTES], poly *v, const uint8_t message[SEED_BYTES]);

#define unmask_message PQMCU_NAME(unmask_message)
void unmask_message(uint8_t message[SEED_BYTES], poly *v, const uint8_t in[T_BYTES]);

#endif
