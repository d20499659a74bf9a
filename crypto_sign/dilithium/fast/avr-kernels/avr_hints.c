#include "decompose.h"
#include "round.h"

/* A hint moves a coefficient to the middle of the neighbouring interval. The low bits are not
 * wanted, so they go where round_commit's own results cover them. */
void round_use_hints(poly *w, const uint8_t *positions, unsigned count) {
    for (unsigned h = 0; h < count; h++) {
        coeff *x = &w->c[positions[h]];
        decomposed parts = decompose(*x);
        *x = (coeff)lift((parts.high + (parts.low > 0 ? 1 : -1)) * ALPHA);
    }
    round_commit((stored_row *)w, w);
}
