/* The samplers, on a few lanes of the state at a time. */
#include "avr_fields.h"
#include "compiler.h"
#include "hash.h"
#include "keccak_avr.h"
#include "sample.h"
#include "wipe.h"

enum { GROUP_BYTES = SAMPLE_GROUP * KEY_BITS / 8 };

/* The last lane of the input is `tail`, which has the domain's bits too. */
static void begin(shake *s, uint8_t rate, const uint8_t *seed, uint8_t lanes, const uint8_t *tail) {
    wipe(&s->state, sizeof s->state);
    keccak_xor_lanes(&s->state.bytes[0][0], seed, lanes);
    keccak_xor_lanes(&s->state.bytes[0][lanes], tail, 1);
    s->state.bytes[7][rate / 8 - 1] ^= 0x80;
    s->rate = s->position = rate;
}

void shake_begin_stream(shake *s, size_t rate, const uint8_t *seed, size_t length, uint16_t nonce) {
    const uint8_t tail[8] = {(uint8_t)nonce, (uint8_t)(nonce >> 8), SHAKE_DOMAIN};
    begin(s, (uint8_t)rate, seed, (uint8_t)(length / 8), tail);
}

void prf_begin(shake *prf, const uint8_t seed[SEED_BYTES], unsigned nonce) {
    const uint8_t tail[8] = {(uint8_t)nonce, SHAKE_DOMAIN};
    begin(prf, SHAKE256_RATE, seed, SEED_BYTES / 8, tail);
}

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
