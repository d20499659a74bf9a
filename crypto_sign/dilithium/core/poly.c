#include "poly.h"

#include "reduce.h"

REPLACEABLE void poly_add(poly *sum, const poly *p) {
    UNROLL(8)
    for (unsigned n = 0; n < N; n++) {
        sum->c[n] += p->c[n];
    }
}

REPLACEABLE void poly_make_canonical(poly *out, const poly *in) {
    UNROLL(4)
    for (unsigned n = 0; n < N; n++) {
        out->c[n] = (coeff)lift(reduce(in->c[n]));
    }
}

REPLACEABLE void poly_make_small(poly *p) {
    UNROLL(4)
    for (unsigned n = 0; n < N; n++) {
        p->c[n] = (coeff)reduce(p->c[n]);
    }
}
