/* The ring seam: Z_q[x] / (x^n + 1). Everything in verification is public. */
#ifndef PQMCU_FALCON_RING_H
#define PQMCU_FALCON_RING_H

#include "params.h"

typedef struct {
    _Alignas(uint32_t) uint16_t c[N]; /* in [0, q) */
} poly;

/* a = a b. It may overwrite b. */
#define ring_multiply PQMCU_NAME(ring_multiply)
void ring_multiply(poly *a, poly *b);

#endif
