#include <string.h>

#include "compiler.h"
#include "primes.h"
#include "product.h"
#include "wipe.h"

/* ntt_avr.S, which gives the ranges. */
typedef void forward(uint16_t out[N], const int16_t in[N]);
typedef void narrow(uint16_t out[N / 2 * 3], const uint16_t in[N]);
typedef void accumulate(uint16_t sum[N], const uint16_t a[N], const uint16_t b[N / 2 * 3]);
typedef void inverse(uint16_t sum[N]);

forward PQMCU_NAME(product_forward1), PQMCU_NAME(product_forward2);
narrow PQMCU_NAME(product_narrow1), PQMCU_NAME(product_narrow2);
accumulate PQMCU_NAME(product_accumulate1), PQMCU_NAME(product_accumulate2);
inverse PQMCU_NAME(product_inverse1), PQMCU_NAME(product_inverse2);
void PQMCU_NAME(product_join)(poly *out, const product_sum *residues);

/* The products divide by 2^16, and the inverse transform multiplies by 2^7. */
#define SCALE 512

_Static_assert(ETA <= (1 << 12) / SCALE, "a scaled secret must be in the transform's range");

NEVER_INLINE void product_prepare(secret_factor *out, poly *s) {
    uint16_t transformed[N];
    for (unsigned n = 0; n < N; n++) {
        s->c[n] *= SCALE;
    }
    PQMCU_NAME(product_forward1)(transformed, s->c);
    PQMCU_NAME(product_narrow1)(out->residue[0], transformed);
    PQMCU_NAME(product_forward2)(transformed, s->c);
    PQMCU_NAME(product_narrow2)(out->residue[1], transformed);
    wipe(transformed, sizeof transformed);
}

NEVER_INLINE void product_add(product_sum *sum, poly *a, const secret_factor *s, bool first) {
    uint16_t transformed[N];
    if (first) {
        memset(sum, 0, sizeof *sum);
    }
    PQMCU_NAME(product_forward1)(transformed, a->c);
    PQMCU_NAME(product_accumulate1)(sum->residue[0], transformed, s->residue[0]);
    PQMCU_NAME(product_forward2)(transformed, a->c);
    PQMCU_NAME(product_accumulate2)(sum->residue[1], transformed, s->residue[1]);
}

NEVER_INLINE void product_finish(poly *out, product_sum *sum) {
    PQMCU_NAME(product_inverse1)(sum->residue[0]);
    PQMCU_NAME(product_inverse2)(sum->residue[1]);
    PQMCU_NAME(product_join)(out, sum);
}
