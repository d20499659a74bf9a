/* The product seam: sums of a * s in Z[x] / (x^256 + 1), modulo 2^13.
 *
 * A multiplier is a folder with these three functions and a product_types.h, which gives:
 *
 *   coeff           int16_t or int32_t
 *   secret_factor   s, prepared
 *   product_sum     up to L products, in a form of the multiplier's own
 *
 * All three functions are constant-time in all data, and wipe any large buffer that held a secret.
 * They are NEVER_INLINE, so that what they spill lies where wipe_stack reaches. */
#ifndef PQMCU_SABER_PRODUCT_H
#define PQMCU_SABER_PRODUCT_H

#include <stdbool.h>

#include "params.h"
#include "product_types.h"

typedef struct {
    coeff c[N];
} poly;

/* In: |x| <= ETA. `s` is used up. */
#define product_prepare PQMCU_NAME(product_prepare)
void product_prepare(secret_factor *out, poly *s);

/* sum += a s, or sum = a s if it is the `first`. In: -2^12 <= a < 2^12, public. `a` is used up. */
#define product_add PQMCU_NAME(product_add)
void product_add(product_sum *sum, poly *a, const secret_factor *s, bool first);

/* Out: any values that are right modulo 2^13. `sum` is used up. */
#define product_finish PQMCU_NAME(product_finish)
void product_finish(poly *out, product_sum *sum);

#endif
