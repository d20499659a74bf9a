/* Products modulo 2^24, by common/nussbaumer. */
#ifndef PQMCU_SABER_PRODUCT_TYPES_H
#define PQMCU_SABER_PRODUCT_TYPES_H

#include "nussbaumer.h"

typedef int32_t coeff;
typedef nussbaumer_matrix secret_factor;
typedef nussbaumer_sum product_sum;

#endif
