/* Algorithms 9 to 12 of FIPS 203 as they stand, with every result reduced to |x| < q. */
#include "compiler.h"
#include "ring.h"
#include "zetas.h"

/* In: |x| <= 2^26. Out: x modulo q, with |.| < q. The quotient is off by at most 1/2 for its
 * rounding, 2^10 / q for the dropped bits, and 0.14 for 20159 = round(2^26 / q). */
static coeff reduce(int32_t x) {
    const int32_t high = (x + (INT32_C(1) << 10)) >> 11;
    return (coeff)(x - Q * ((high * 20159 + (INT32_C(1) << 14)) >> 15));
}

/* In: |a b| <= 2^26. */
static coeff times(int32_t a, int32_t b) {
    return reduce(a * b);
}

void ring_ntt(poly *p) {
    for (unsigned half = N / 2; half >= 2; half /= 2) {
        const IN_FLASH coeff *zeta = &zetas[N / 2 / half];
        for (coeff *low = p->c; low != p->c + N; low += 2 * half, zeta++) {
            coeff *const high = low + half;
            for (unsigned n = 0; n < half; n++) {
                const int32_t product = (int32_t)*zeta * high[n];
                high[n] = reduce(low[n] - product);
                low[n] = reduce(low[n] + product);
            }
        }
    }
}

/* Each pair is a polynomial modulo X^2 - gamma. Two neighbours have zeta and -zeta for gamma, where
 * zeta split them in the last layer. The sums stay below q + 2 * 2^24. */
void ring_multiply_add(poly *sum, const coeff a[RING_RUN], const factor *b, unsigned first) {
    for (unsigned n = first; n < first + RING_RUN; n += 2, a += 2) {
        const int32_t zeta = zetas[(N + n) / 4], gamma = n % 4 ? -zeta : zeta;
        const int32_t b0 = b->p.c[n], b1 = b->p.c[n + 1];
        sum->c[n] = reduce(sum->c[n] + a[0] * b0 + times(a[1], b1) * gamma);
        sum->c[n + 1] = reduce(sum->c[n + 1] + a[0] * b1 + a[1] * b0);
    }
}

void ring_intt(poly *p) {
    for (unsigned half = 2; half <= N / 2; half *= 2) {
        const IN_FLASH coeff *zeta = &zetas[N / half - 1];
        for (coeff *low = p->c; low != p->c + N; low += 2 * half, zeta--) {
            coeff *const high = low + half;
            for (unsigned n = 0; n < half; n++) {
                const int32_t difference = high[n] - low[n];
                low[n] = reduce(low[n] + high[n]);
                high[n] = times(difference, *zeta);
            }
        }
    }
    for (unsigned n = 0; n < N; n++) {
        p->c[n] = times(p->c[n], -(Q - 1) / 128); /* 1 / 128 modulo q */
    }
}
