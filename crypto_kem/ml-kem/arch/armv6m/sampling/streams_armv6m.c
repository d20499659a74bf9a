/* What goes with samplers_armv6m.S: the start of the PRF, and the noise of ML-KEM-512. */
#include "bytes.h"
#include "hash.h"
#include "sample.h"
#include "shake_lanes.h"

void prf_begin(shake *prf, const uint8_t seed[SEED_BYTES], unsigned nonce) {
    shake_begin_lanes(prf, SHAKE256_RATE, seed, SEED_BYTES, nonce | SHAKE_DOMAIN << 8);
}

#if ETA1 == 3
/* Four coefficients from the lowest 24 coins. */
ALWAYS_INLINE void four_binomials(coeff *out, uint32_t coins) {
    const uint32_t thirds = 011111111, halves = 007070707, fours = 004040404;
    const uint32_t ones = (coins & thirds) + (coins >> 1 & thirds) + (coins >> 2 & thirds);
    const uint32_t signed_fields = ((ones & halves) + fours - (ones >> 3 & halves)) ^ fours;
    UNROLL(4)
    for (unsigned n = 0; n < 4; n++) {
        out[n] = (coeff)((int32_t)(signed_fields << (29 - 6 * n)) >> 29);
    }
}

/* The coins wait in the end of `out`, which the coefficients reach only as the last are read. */
void sample_noise(poly *out, shake *prf) {
    const size_t length = 2 * ETA1 * N / 8;
    uint8_t *const bytes = (uint8_t *)(out + 1) - length;
    const aligned32 *coins = (const aligned32 *)bytes;

    shake_squeeze(prf, bytes, length);
    for (coeff *x = out->c; x != out->c + N; x += 16, coins += 3) {
        const uint32_t a = coins[0], b = coins[1], c = coins[2];
        four_binomials(x, a);
        four_binomials(x + 4, a >> 24 | b << 8);
        four_binomials(x + 8, b >> 16 | c << 16);
        four_binomials(x + 12, c >> 8);
    }
}
#endif
