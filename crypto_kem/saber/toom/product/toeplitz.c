#include "toeplitz.h"

#include "compiler.h"

REPLACEABLE void toeplitz_leaf(uint16_t *sum, const uint16_t *t, const uint16_t *v) {
    for (unsigned r = 0; r < TOEPLITZ_LEAF; r++) {
        unsigned total = sum[r];
        for (unsigned c = 0; c < TOEPLITZ_LEAF; c++) {
            total += (unsigned)t[r - c + TOEPLITZ_LEAF - 1] * v[c];
        }
        sum[r] = (uint16_t)total;
    }
}

REPLACEABLE void toeplitz_add(uint16_t *out, const uint16_t *a, const uint16_t *b, uint8_t count) {
    for (unsigned n = 0; n < count; n++) {
        out[n] = a[n] + b[n];
    }
}

REPLACEABLE void toeplitz_subtract(uint16_t *out, const uint16_t *a, const uint16_t *b,
                                   uint8_t count) {
    for (unsigned n = 0; n < count; n++) {
        out[n] = a[n] - b[n];
    }
}
