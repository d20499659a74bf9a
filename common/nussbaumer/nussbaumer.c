/* With y = x^16, a polynomial is 16 elements of Z[y] / (y^16 + 1), and y is a root of unity of
 * order 32 there. With z = y^4, an element is in turn 4 elements of Z[z] / (z^4 + 1).
 * docs/nussbaumer.md derives each step. */
#include "nussbaumer.h"

#include <string.h>

#include "compiler.h"

#define TOOM_WORD uint32_t
#include "toom4.h"

/* Block n of any layer is split by the root y^TWIDDLE(n): the four bits of n, reversed. */
#define TWIDDLE(n) (((n) << 3 & 8) | ((n) << 1 & 4) | ((n) >> 1 & 2) | ((n) >> 3 & 1))

/* (u, v) = (u + y^k v, v - y^-k u). The second is the usual u - y^k v times y^(16 - k), and so no
 * word has to move. With k + 16 for k, it undoes itself but for a factor of 2. */
static void butterfly(uint32_t u[16], uint32_t v[16], unsigned k) {
    for (unsigned j = 0; j < 16; j++) {
        const uint32_t a = u[j], b = v[(j - k) % 16];
        u[j] = (j - k) & 16 ? a - b : a + b;
        v[(j - k) % 16] = (j - k) & 16 ? b + a : b - a;
    }
}

static void layer(nussbaumer_vector *v, unsigned distance, unsigned turn) {
    for (unsigned first = 0, n = 0; first < 32; first += 2 * distance, n++) {
        for (unsigned i = first; i < first + distance; i++) {
            butterfly(v->element[i], v->element[i + distance], TWIDDLE(n) + turn);
        }
    }
}

REPLACEABLE void nussbaumer_transform(nussbaumer_vector *out, const int32_t in[256]) {
    for (unsigned i = 0; i < 32; i++) {
        for (unsigned j = 0; j < 16; j++) {
            out->element[i][j] = (uint32_t)in[i % 16 + 16 * j];
        }
    }
    for (unsigned distance = 8; distance > 0; distance /= 2) {
        layer(out, distance, 0);
    }
}

/* The butterflies leave element i multiplied by y^ROTATION(i). */
#define TURNED(i, bit) ((i) >> (bit) & 1 ? 16 - TWIDDLE((i) >> ((bit) + 1)) : 0)
#define ROTATION(i) ((TURNED(i, 0) + TURNED(i, 1) + TURNED(i, 2) + TURNED(i, 3)) % 32)
#define ROTATIONS(i) ROTATION(i), ROTATION(i + 1), ROTATION(i + 2), ROTATION(i + 3)

#define rotation PQMCU_NAME(nussbaumer_rotation)
const IN_FLASH uint8_t rotation[32] = {ROTATIONS(0),  ROTATIONS(4),  ROTATIONS(8),  ROTATIONS(12),
                                       ROTATIONS(16), ROTATIONS(20), ROTATIONS(24), ROTATIONS(28)};

REPLACEABLE void nussbaumer_prepare(nussbaumer_matrix *out, const int32_t in[256]) {
    nussbaumer_transform(&out->unfinished.vector, in);
    for (unsigned i = 0; i < 32; i++) {
        /* The element times 1 + y or 1 - y, which reduces the product modulo x^16 - y. Its
         * coefficients run on past y^15, so that reading from an offset undoes the rotation. */
        const uint32_t *element = out->unfinished.vector.element[i];
        uint32_t t[32 + 18];
        for (unsigned j = 0; j < 16; j++) {
            const uint32_t before = j == 0 ? -element[15] : element[j - 1];
            t[j] = t[j + 32] = i < 16 ? element[j] + before : element[j] - before;
            t[j + 16] = -t[j];
        }
        t[48] = t[16];
        t[49] = t[17];
        for (unsigned m = 0; m < 4; m++) {
            toom_weigh(out->weight[i] + m, 4, t + (rotation[i] + 32u - 3) % 32 + 4 * m);
        }
    }
}

REPLACEABLE void nussbaumer_accumulate(nussbaumer_sum *sum, const nussbaumer_matrix *m,
                                       const nussbaumer_vector *v) {
    for (unsigned i = 0; i < 32; i++) {
        for (unsigned a = 0; a < 4; a++) {
            uint32_t at[TOOM_POINTS];
            toom_evaluate(at, 1, v->element[i] + 4 * a);
            for (unsigned b = 0; b < 4; b++) {
                for (unsigned p = 0; p < TOOM_POINTS; p++) {
                    const uint32_t term = at[p] * m->weight[i][4 * p + b];
                    sum->value[i][(a + b) % 4][p] += a + b < 4 ? term : -term;
                }
            }
        }
    }
}

REPLACEABLE void nussbaumer_multiply(nussbaumer_sum *sum, const nussbaumer_matrix *m,
                                     const nussbaumer_vector *v) {
    memset(sum, 0, sizeof *sum);
    nussbaumer_accumulate(sum, m, v);
}

REPLACEABLE void nussbaumer_finish(int32_t out[256], nussbaumer_sum *sum) {
    nussbaumer_vector *v = &sum->folded;
    for (unsigned i = 0; i < 32; i++) {
        for (unsigned m = 0; m < 4; m++) {
            toom_fold(v->element[i] + 4 * m, sum->value[i][m], 1);
        }
    }
    for (unsigned distance = 1; distance < 16; distance *= 2) {
        layer(v, distance, 16);
    }
    for (unsigned i = 0; i < 16; i++) {
        for (unsigned j = 0; j < 16; j++) {
            const uint32_t scaled = v->element[i][j] + v->element[i + 16][j];
            out[i + 16 * j] = (int32_t)scaled >> NUSSBAUMER_LOST_BITS;
        }
    }
}
