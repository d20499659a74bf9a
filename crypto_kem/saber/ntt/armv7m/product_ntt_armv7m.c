#include "compiler.h"
#include "primes.h"
#include "product.h"
#include "wipe.h"

/* product_transforms.S */
small_ntt_forward PQMCU_NAME(product_forward1), PQMCU_NAME(product_forward2);
small_ntt_narrow PQMCU_NAME(product_narrow1), PQMCU_NAME(product_narrow2);
small_ntt_inverse PQMCU_NAME(product_inverse1), PQMCU_NAME(product_inverse2);
void PQMCU_NAME(product_join)(poly *out, const product_sum *residues);

_Static_assert(L <= 4, "the inverse transform takes at most four products");

NEVER_INLINE void product_prepare(secret_factor *out, poly *s) {
    poly transformed;
    PQMCU_NAME(product_forward1)(transformed.c, s->c);
    PQMCU_NAME(product_narrow1)(&out->residue[0], transformed.c);
    PQMCU_NAME(product_forward2)(s->c, s->c);
    PQMCU_NAME(product_narrow2)(&out->residue[1], s->c);
    wipe(&transformed, sizeof transformed);
}

NEVER_INLINE void product_add(product_sum *sum, poly *a, const secret_factor *s, bool first) {
    poly transformed;
    PQMCU_NAME(product_forward1)(transformed.c, a->c);
    PQMCU_NAME(product_forward2)(a->c, a->c);
    for (unsigned n = 0; n < 2; n++) {
        const int32_t *residue = n == 0 ? transformed.c : a->c;
        (first ? small_ntt_multiply : small_ntt_accumulate)(sum->residue[n], residue,
                                                            &s->residue[n]);
    }
}

NEVER_INLINE void product_finish(poly *out, product_sum *sum) {
    PQMCU_NAME(product_inverse1)(sum->residue[0]);
    PQMCU_NAME(product_inverse2)(sum->residue[1]);
    PQMCU_NAME(product_join)(out, sum);
}
