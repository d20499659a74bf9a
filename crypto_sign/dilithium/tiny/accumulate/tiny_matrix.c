/* An entry of A, from the Keccak state through a short buffer into a packed row. */
#include "fast_sampler.h"
#include "matrix.h"
#include "sample.h"

/* tiny_row.S. Adds a[n] b[n] to `count` coefficients of a packed row, a positive multiple of 4. */
#define row_add_products PQMCU_NAME(row_add_products)
void row_add_products(uint8_t *row, const coeff *a, const coeff *b, unsigned count);

_Static_assert(FLOW_PACKS_ROWS, "tiny_row.S reads three bytes a coefficient");

/* A block gives one run of this length and a shorter one. */
#define RUN 32

void matrix_accumulate(stored_row *sum, const uint8_t rho[SEED_BYTES], unsigned i, unsigned j,
                       const ntt_poly *v) {
    coeff run[RUN + SAMPLER_GROUP], *next = run;
    shake xof;
    sample_uniform_begin(&xof, rho, i, j);
    for (unsigned done = 0, group = SAMPLER_GROUPS; done < N;) {
        if (group == SAMPLER_GROUPS) {
            keccak_permute(&xof.state);
            group = 0;
        }
        const unsigned wanted = N - done < RUN ? N - done : RUN;
        group = sample_groups(&next, &xof.state, run + wanted, group);
        const unsigned held = (unsigned)(next - run);
        const unsigned count = (held < N - done ? held : N - done) & ~3u;
        if (count > 0) {
            row_add_products(sum->bytes + 3 * done, run, v->p.c + done, count);
            done += count;
            /* Only a rejection leaves up to three over. */
            for (unsigned n = 0; n < held % 4; n++) {
                run[n] = run[count + n];
            }
            next = run + held % 4;
        }
    }
}

void matrix_accumulate_public(stored_row *sum, const uint8_t rho[SEED_BYTES], unsigned i,
                              unsigned j, const ntt_poly *v) {
    matrix_accumulate(sum, rho, i, j, v);
}
