/* The NTT of FIPS 204 (Algorithms 41 and 42) with no table of twiddles: each is the one before
 * times one of eight steps. There is one multiplication, and it needs no product wider than 32
 * bits. */
#include "small_ring.h"

#include "reduce.h"
#include "small_constants.h"

const IN_FLASH int32_t ring_steps[8] = {STEPS};

/* Barrett's method with a crude quotient, which need only leave a remainder that fits a word.
 *
 * Once they are reduced, |x| < 0.63 2^23 and |w| < 0.51 2^23. `ratio` is w 2^16 / q to within 0.54,
 * so the estimate misses x w / q by less than (0.54 |x| / 2^7 + |ratio|) / 2^9 + 1 < 111. With y
 * that leaves less than 112 q < 2^30. */
NEVER_INLINE int32_t ring_times(int32_t x, int32_t w, int32_t y) {
    x = reduce(x);
    w = reduce(w);
    const int32_t ratio = (w + (w >> 10) + 64) >> 7;
    const int32_t estimate = (int32_t)low_product(x >> 7, ratio) >> 9;
    return reduce((int32_t)(low_product(x, w) - low_product(estimate, Q)) + y);
}

REPLACEABLE int32_t ring_times_public(int32_t x, int32_t w, int32_t y) {
    return ring_times(x, w, y);
}

NEVER_INLINE static int32_t next_twiddle(int32_t w, unsigned m) {
    return ring_times(ring_steps[__builtin_ctz(m)], w, 0);
}

/* Each layer adds less than q. */
void ring_ntt(ntt_poly *out, const poly *in) {
    coeff *const a = out->p.c;
    const coeff *from = in->c;
    int32_t w = 1;
    unsigned m = 0;
    for (unsigned half = N / 2; half > 0; half /= 2, from = a) {
        for (unsigned n = 0; n < N; n += half) {
            w = next_twiddle(w, ++m);
            do {
                const int32_t product = ring_times(from[n + half], w, 0), kept = from[n];
                a[n + half] = kept - product;
                a[n] = kept + product;
            } while (!(++n & half));
        }
    }
}

void ring_multiply(coeff *a, const ntt_poly *b, unsigned first, unsigned count) {
    for (unsigned n = 0; n < count; n++) {
        a[n] = ring_times(b->p.c[first + n], a[n], 0);
    }
}

/* The blocks go from last to first, so that the twiddles come in the same order as above. A
 * layer's first is zeta^half. After one layer every value is reduced. */
void ring_intt(poly *p) {
    coeff *const a = p->c;
    int32_t first = ZETA;
    for (unsigned half = 1; half < N; half *= 2, first = ring_times(first, first, 0)) {
        int32_t w = first;
        for (unsigned n = N, m = 0; n > 0; n -= half) {
            do {
                n--;
                const int32_t x = a[n - half], y = a[n];
                a[n - half] = reduce(x + y);
                a[n] = ring_times(y - x, w, 0);
            } while (n & (half - 1));
            w = next_twiddle(w, ++m);
        }
    }
    for (unsigned n = 0; n < N; n++) {
        a[n] = ring_times(a[n], INVERSE_OF_N, 0);
    }
}
