/* Rows of A times a vector that stays in the NTT unit, so the flow's own `v` goes unused. An entry
 * of A is multiplied and added as it is stored, from RAM or straight from the Keccak state. */
#include "encode.h"
#include "matrix.h"
#include "state_streams.h"
#include "unit.h"

static void keep(unsigned j, const poly *in) {
    unit_copy(NTT_UNIT->work, in->c);
    unit_select(j);
    ntt_unit_run(NTT_FORWARD | NTT_KEEP);
}

void vector_set(ntt_poly *v, unsigned j, const poly *in) {
    (void)v;
    if (j == 0) {
        unit_begin();
    }
    keep(j, in);
}

/* Verification starts with the challenge. */
void vector_set_public(ntt_poly *v, unsigned j, const poly *in) {
    (void)v;
    if (j == CHALLENGE_FACTOR) {
        unit_begin();
    }
    keep(j, in);
}

/* out = the inverse transform of row i times the vector. The first product goes to `first_window`,
 * which replaces the working polynomial or adds to it. A is `a`, or sampled if that is NULL. */
static void row(poly *out, const matrix *a, const uint8_t *rho, unsigned i,
                volatile coeff *first_window) {
    for (unsigned j = 0; j < L; j++) {
        volatile coeff *window = j == 0 ? first_window : NTT_UNIT->accumulate;
        unit_select(j);
        if (a) {
            unit_copy(window, a->entry[i][j].c);
        } else {
            shake_entry(window, rho, i, j);
        }
    }
    unit_finish(out, NTT_INVERSE, NTT_UNIT->work);
}

void matrix_row(poly *out, const matrix *a, unsigned i, const ntt_poly v[L]) {
    (void)v;
    row(out, a, NULL, i, NTT_UNIT->multiply);
}

/* This is for key generation, which is done with s1 after the last row. */
void matrix_row_sampled(poly *out, const uint8_t rho[SEED_BYTES], unsigned i, const ntt_poly v[L]) {
    (void)v;
    row(out, NULL, rho, i, NTT_UNIT->multiply);
    if (i == K - 1) {
        ntt_unit_run(NTT_CLEAR);
    }
}

void matrix_row_public(poly *out, const uint8_t *pk, const matrix *a, unsigned i,
                       const ntt_poly v[L + 1]) {
    (void)v;
    decode_t1(UNIT_WORK, pk + PK_T1(i));
    unit_select(CHALLENGE_FACTOR);
    ntt_unit_run(NTT_FORWARD | NTT_MULTIPLY);
    row(out, a, pk, i, NTT_UNIT->accumulate);
}
