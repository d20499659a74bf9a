/* Polynomials to and from bytes, with the compression that goes with each (FIPS 203, section
 * 4.2.1). Every function here is REPLACEABLE and constant-time, and bytes need no alignment. */
#ifndef PQMCU_ML_KEM_ENCODE_H
#define PQMCU_ML_KEM_ENCODE_H

#include "params.h"

/* These four take any coefficients, modulo q; a replacement need only take what its ring gives,
 * with what is added below. `out` is the start of `in`, or does not overlap it. */

#define encode_key PQMCU_NAME(encode_key)
void encode_key(uint8_t out[KEY_BYTES], const poly *in);

#define compress_u PQMCU_NAME(compress_u)
void compress_u(uint8_t out[U_BYTES], const poly *in);

#define compress_v PQMCU_NAME(compress_v)
void compress_v(uint8_t out[V_BYTES], const poly *in);

#define compress_message PQMCU_NAME(compress_message)
void compress_message(uint8_t out[SEED_BYTES], const poly *in);

/* `count` is RING_RUN or N, and `out` is aligned as a poly is. Out: 0 <= x < 2^12, not reduced. */
#define decode_key PQMCU_NAME(decode_key)
void decode_key(coeff *out, const uint8_t *in, unsigned count);

/* Out: 0 <= x < q. */
#define decompress_u PQMCU_NAME(decompress_u)
void decompress_u(poly *out, const uint8_t in[U_BYTES]);

/* Subtracts values in [0, q). In: x >= q - 2^15. */
#define subtract_v PQMCU_NAME(subtract_v)
void subtract_v(poly *p, const uint8_t in[V_BYTES]);

/* Adds 0 or (q + 1) / 2. In: x < 2^15 - (q + 1) / 2. */
#define add_message PQMCU_NAME(add_message)
void add_message(poly *p, const uint8_t in[SEED_BYTES]);

/* Zero if and only if all N fields are below q. */
#define key_excess PQMCU_NAME(key_excess)
unsigned key_excess(const uint8_t in[KEY_BYTES]);

/* Zero if and only if the bytes are equal. `again` is aligned as a poly is, and `length` is a
 * positive multiple of 32. */
#define ciphertext_difference PQMCU_NAME(ciphertext_difference)
uint8_t ciphertext_difference(const uint8_t *again, const uint8_t *ct, size_t length);

#endif
