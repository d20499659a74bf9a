#include "hash.h"

#include "compiler.h"

_Static_assert(SHA3_256_RATE == SHAKE256_RATE, "H and J differ in their domain alone");

NEVER_INLINE void hash_pair(uint8_t *out, hash_function which, const uint8_t seed[SEED_BYTES],
                            const uint8_t *more, size_t length) {
    shake s;
    shake_init(&s, which == HASH_G ? SHA3_512_RATE : SHA3_256_RATE);
    shake_absorb(&s, seed, SEED_BYTES);
    shake_absorb(&s, more, length);
    shake_finish_domain(&s, which == HASH_J ? SHAKE_DOMAIN : SHA3_DOMAIN);
    shake_squeeze(&s, out, which == HASH_G ? 2 * SEED_BYTES : SEED_BYTES);
}

REPLACEABLE void prf_begin(shake *prf, const uint8_t seed[SEED_BYTES], unsigned nonce) {
    const uint8_t byte = (uint8_t)nonce;
    shake_init(prf, SHAKE256_RATE);
    shake_absorb(prf, seed, SEED_BYTES);
    shake_absorb(prf, &byte, 1);
    shake_finish(prf);
}
