/* Products in Z[x] / (x^256 + 1) with no modular reduction: Nussbaumer's transform, then Toom-4, in
 * words that wrap (docs/nussbaumer.md).
 *
 * Any inputs are allowed, and any number of products may be added up. The result is right modulo
 * 2^NUSSBAUMER_BITS, so it is exact whenever the true one has |x| < 2^(NUSSBAUMER_BITS - 1).
 * Everything is constant-time, given a constant-time multiplication of words modulo 2^32. */
#ifndef PQMCU_NUSSBAUMER_H
#define PQMCU_NUSSBAUMER_H

#include "namespace.h"

/* The inverse transform leaves a factor of 2^5, and Toom-4 one of 2^3. */
#define NUSSBAUMER_LOST_BITS 8
#define NUSSBAUMER_BITS (32 - NUSSBAUMER_LOST_BITS)

#define nussbaumer_transform PQMCU_NAME(nussbaumer_transform)
#define nussbaumer_prepare PQMCU_NAME(nussbaumer_prepare)
#define nussbaumer_multiply PQMCU_NAME(nussbaumer_multiply)
#define nussbaumer_accumulate PQMCU_NAME(nussbaumer_accumulate)
#define nussbaumer_finish PQMCU_NAME(nussbaumer_finish)

#ifndef __ASSEMBLER__
#include <stdint.h>

/* One operand: 32 elements of Z[y] / (y^16 + 1). */
typedef struct {
    uint32_t element[32][16];
} nussbaumer_vector;

/* The other operand, which takes longer to prepare: choose the one that is used more often. Each
 * element has a weight in Z[z] / (z^4 + 1) for each of Toom's seven points. */
typedef union {
    uint32_t weight[32][7 * 4];
    struct {
        uint32_t room[32][7 * 4 - 16];
        nussbaumer_vector vector;
    } unfinished;
} nussbaumer_matrix;

/* Products, still at the seven points. */
typedef union {
    uint32_t value[32][4][7];
    nussbaumer_vector folded;
} nussbaumer_sum;

/* No two arguments of a function may overlap. */

void nussbaumer_transform(nussbaumer_vector *out, const int32_t in[256]);
void nussbaumer_prepare(nussbaumer_matrix *out, const int32_t in[256]);

/* sum = m v, and sum += m v. */
void nussbaumer_multiply(nussbaumer_sum *sum, const nussbaumer_matrix *m,
                         const nussbaumer_vector *v);
void nussbaumer_accumulate(nussbaumer_sum *sum, const nussbaumer_matrix *m,
                           const nussbaumer_vector *v);

/* Out: -2^23 <= x < 2^23. Uses `sum` as scratch. */
void nussbaumer_finish(int32_t out[256], nussbaumer_sum *sum);

#endif
#endif
