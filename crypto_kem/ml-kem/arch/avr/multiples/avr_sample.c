/* The samplers, on a few lanes of the state at a time. */
#include "avr_fields.h"
#include "compiler.h"
#include "keccak_avr.h"
#include "sample.h"

enum { GROUP_BYTES = SAMPLE_GROUP * KEY_BITS / 8 };

unsigned sample_uniform(coeff *out, unsigned wanted, shake *xof) {
    uint8_t candidates[GROUP_BYTES];
    coeff *next = out;

    for (const coeff *const end = out + wanted; next < end; xof->position += GROUP_BYTES) {
        if (xof->position == SHAKE128_RATE) {
            keccak_permute_public(&xof->state);
            xof->position = 0;
        }
        keccak_extract_lanes(&xof->state.bytes[0][xof->position / 8], candidates, GROUP_BYTES / 8);
        next = accept_group(next, candidates);
    }
    return (unsigned)(next - out);
}

ALWAYS_INLINE void draw(poly *p, shake *prf, unsigned eta, void run(coeff *, const uint8_t *)) {
    uint8_t coins[NOISE_RUN / 4 * ETA1];

    for (unsigned n = 0; n < N; n += NOISE_RUN) {
        shake_squeeze(prf, coins, NOISE_RUN / 4 * eta);
        run(p->c + n, coins);
    }
}

void sample_noise(poly *out, shake *prf) {
    draw(out, prf, ETA1, noise_run);
}

void sample_noise_add(poly *sum, shake *prf) {
    draw(sum, prf, ETA2, noise_run_add);
}
