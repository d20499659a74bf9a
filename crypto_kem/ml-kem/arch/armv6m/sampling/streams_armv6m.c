/* What goes with samplers_armv6m.S: the start of the PRF, and the noise of ML-KEM-512. */
#include "compiler.h"
#include "hash.h"
#include "sample.h"

_Static_assert(offsetof(shake, position) == 201 && SHAKE128_RATE == 168 && SAMPLE_GROUP == 16,
               "the assembly has these figures");

void prf_begin(shake *prf, const uint8_t seed[SEED_BYTES], unsigned nonce) {
    const uint32_t last_lane[2] = {nonce | SHAKE_DOMAIN << 8, 0};
    shake_init(prf, SHAKE256_RATE);
    prf->position = SHAKE256_RATE;
    prf->state.odd[SHAKE256_RATE / 8 - 1] = UINT32_C(1) << 31; /* the padding's last bit */
    keccak_xor_bytes(&prf->state, 0, seed, SEED_BYTES);
    keccak_xor_bytes(&prf->state, SEED_BYTES, (const uint8_t *)last_lane, sizeof last_lane);
}

#if ETA1 == 3
typedef uint32_t __attribute__((may_alias)) coin_word;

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
    const coin_word *coins = (const coin_word *)bytes;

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
