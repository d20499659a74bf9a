/* The ring seam, one step at a time. Each function sets the unit up, and moves its operands in and
 * its result out. matrix_unit.c does better, by leaving them inside. */
#include "poly.h"
#include "unit.h"

void ring_ntt(ntt_poly *out, const poly *in) {
    unit_begin();
    unit_copy(NTT_UNIT->work, in->c);
    unit_finish(&out->p, NTT_FORWARD, NTT_UNIT->work);
}

void ring_multiply(coeff *a, const ntt_poly *b, unsigned first, unsigned count) {
    unit_begin();
    unit_copy(NTT_UNIT->work, b->p.c);
    unit_select(0);
    ntt_unit_run(NTT_KEEP);
    UNROLL(8)
    for (unsigned n = 0; n < count; n++) {
        NTT_UNIT->multiply[first + n] = a[n];
    }
    UNROLL(8)
    for (unsigned n = 0; n < count; n++) {
        a[n] = NTT_UNIT->work[first + n];
    }
}

void ring_intt(poly *p) {
    unit_begin();
    poly_make_canonical(UNIT_WORK, p);
    unit_finish(p, NTT_INVERSE, NTT_UNIT->work);
}
