#include "sample.h"

#include "bit_fields.h"

REPLACEABLE unsigned sample_uniform(coeff *out, unsigned wanted, shake *xof) {
    unsigned count = 0;
    while (count < wanted) {
        word group[SAMPLE_GROUP * KEY_BITS / WORD_BITS];
        shake_squeeze(xof, (uint8_t *)group, sizeof group);
#define STEP(n)                                                                                    \
    out[count] = (coeff)low_bits(field(group, n, KEY_BITS), KEY_BITS);                             \
    count += out[count] < Q;
        SIXTEEN(STEP, 0)
#undef STEP
    }
    return count;
}

/* The number of ones among the lowest eta bits of x, for eta = 2 or 3. */
TEMPLATE int ones(unsigned x, unsigned eta) {
    return (int)((x & 1) + (x >> 1 & 1) + (eta == 3 ? x >> 2 & 1 : 0));
}

TEMPLATE int binomial(unsigned coins, unsigned eta) {
    return ones(coins, eta) - ones(coins >> eta, eta);
}

TEMPLATE void draw_noise(poly *out, shake *prf, unsigned eta, int keep) {
    for (coeff *x = out->c; x != out->c + N; x += WORD_BITS) {
        word coins[2 * ETA1];
        shake_squeeze(prf, (uint8_t *)coins, 2 * eta * sizeof(word));
#define STEP(n) x[n] = (coeff)((keep ? x[n] : 0) + binomial(field(coins, n, 2 * eta), eta));
        EACH_OF_GROUP(STEP)
#undef STEP
    }
}

REPLACEABLE void sample_noise(poly *out, shake *prf) {
    draw_noise(out, prf, ETA1, 0);
}

REPLACEABLE void sample_noise_add(poly *sum, shake *prf) {
    draw_noise(sum, prf, ETA2, 1);
}
