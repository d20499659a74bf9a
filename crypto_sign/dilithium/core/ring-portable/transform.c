/* The NTT of FIPS 204 (Algorithms 41 and 42) in portable C, over the modular multiplication of the
 * ring folder that is chosen with this one. Its multiply.h gives:
 *
 *   twiddle, twiddles[N]   constants in its own form: entry m is zeta^BitRev8(m), and entry 0
 *                          undoes the 2^8 of the inverse transform and the factor of its products
 *   times_twiddle(x, w)    x w modulo q, below 8 q, for |x| <= 2^30
 *   times(a, b)            for 0 <= a < q and |b| <= 2^30, a product with |.| < q */
#include "multiply.h"
#include "reduce.h"

/* Each layer adds less than 8 q, so |out| < 2^19 + 64 q < 2^30. */
void ring_ntt(ntt_poly *out, const poly *in) {
    coeff *const a = out->p.c;
    const coeff *from = in->c;
    unsigned m = 1;
    for (unsigned half = N / 2; half > 0; half /= 2, from = a) {
        for (unsigned start = 0; start < N; start += 2 * half) {
            const twiddle w = twiddles[m++];
            for (unsigned n = start; n < start + half; n++) {
                int32_t kept = from[n], product = times_twiddle(from[n + half], w);
                a[n] = kept + product;
                a[n + half] = kept - product;
            }
        }
    }
}

void ring_multiply(coeff *a, const ntt_poly *b, unsigned first, unsigned count) {
    for (unsigned n = 0; n < count; n++) {
        a[n] = times(a[n], b->p.c[first + n]);
    }
}

/* Sums double in each layer. Four layers take 8 q to 128 q < 2^30, and there they are reduced. */
void ring_intt(poly *p) {
    coeff *const a = p->c;
    unsigned m = N;
    for (unsigned half = 1; half < N; half *= 2) {
        if (half == 16) {
            for (unsigned n = 0; n < N; n++) {
                a[n] = reduce(a[n]);
            }
        }
        for (unsigned start = 0; start < N; start += 2 * half) {
            const twiddle w = twiddles[--m];
            for (unsigned n = start; n < start + half; n++) {
                int32_t x = a[n], y = a[n + half];
                a[n] = x + y;
                a[n + half] = times_twiddle(y - x, w);
            }
        }
    }
    const twiddle scale = twiddles[0];
    for (unsigned n = 0; n < N; n++) {
        a[n] = times_twiddle(a[n], scale);
    }
}
