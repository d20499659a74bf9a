/* The start of a PRF, and SamplePolyCBD for eta = 3 in the manner of binomial.S. */
#include "compiler.h"
#include "hash.h"
#include "keccak_rotations.h"
#include "sample.h"
#include "shake_lanes.h"

void prf_begin(shake *prf, const uint8_t seed[SEED_BYTES], unsigned nonce) {
    shake_begin_lanes(prf, SHAKE256_RATE, seed, SEED_BYTES, nonce | SHAKE_DOMAIN << 8);
}

#if ETA1 == 3

#define LANES (SHAKE256_RATE / 8)

/* Word 2n has the even bits of lane n, and the next its odd bits. */
ALWAYS_INLINE uint32_t state_word(const shake *prf, unsigned n) {
    static const uint8_t rotations[] = {KECCAK_ROTATIONS};
    const uint32_t x = prf->state.words[n];
    return x >> (rotations[n] & 31) | x << (-rotations[n] & 31);
}

/* Eight coefficients, with three bits of each word for each. */
ALWAYS_INLINE void eight(coeff *out, uint32_t even, uint32_t odd) {
    const uint32_t ones = 011111111;
    const uint32_t plus = (even & ones) + (odd & ones) + (even >> 1 & ones);
    const uint32_t minus = (odd >> 1 & ones) + (even >> 2 & ones) + (odd >> 2 & ones);
    const uint32_t fields = (plus + 4 * ones - minus) ^ 4 * ones;
    UNROLL(8)
    for (unsigned n = 0; n < 8; n++) {
        out[n] = (coeff)((int32_t)(fields << (29 - 3 * n)) >> 29);
    }
}

/* Three lanes give 32 coefficients. The second block starts within such a group. */
void sample_noise(poly *p, shake *prf) {
    unsigned lane = LANES;
    for (coeff *out = p->c; out != p->c + N; out += 32) {
        uint32_t even[3], odd[3];
        UNROLL(3)
        for (unsigned n = 0; n < 3; n++, lane++) {
            if (lane == LANES) {
                keccak_permute(&prf->state);
                lane = 0;
            }
            even[n] = state_word(prf, 2 * lane);
            odd[n] = state_word(prf, 2 * lane + 1);
        }
        eight(out, even[0], odd[0]);
        eight(out + 8, even[0] >> 24 | even[1] << 8, odd[0] >> 24 | odd[1] << 8);
        eight(out + 16, even[1] >> 16 | even[2] << 16, odd[1] >> 16 | odd[2] << 16);
        eight(out + 24, even[2] >> 8, odd[2] >> 8);
    }
}

#endif
