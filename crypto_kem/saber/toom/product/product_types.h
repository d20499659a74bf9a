/* Products modulo 2^13 by Toom-4 with a stride: with y = x^4, a polynomial is four elements of
 * Z[y] / (y^64 + 1), and a product is seven products in that ring. */
#ifndef PQMCU_SABER_PRODUCT_TYPES_H
#define PQMCU_SABER_PRODUCT_TYPES_H

#include "params.h"

typedef int16_t coeff;

typedef struct {
    uint16_t at[7 * N / 4];
} secret_factor, product_sum;

#endif
