#include "drop_in_random.h"

#include "entropy.h"
#include "pqm4/pqm4_aes_block.h"
#include "secrecy.h"

/* The server's, and the one that system/randombytes.h gives to the folder. */
int randombytes(uint8_t *out, size_t length);
int PQCLEAN_randombytes(uint8_t *out, size_t length);

enum { KEY_BYTES = 32, STATE_BYTES = KEY_BYTES + AES_BLOCKBYTES };

static uint8_t *nist;
static uint32_t stream;

void drop_in_random_start(uint8_t *nist_state) {
    nist = nist_state;
    stream = 0x9e3779b9; /* 2^32 over the golden ratio; any but 0 would do */
}

static void nist_blocks(uint8_t *out, size_t length, const aes256ctx *keys) {
    uint8_t block[AES_BLOCKBYTES];
    for (size_t at = 0; at < length; at += sizeof block) {
        for (unsigned i = STATE_BYTES - 1; i >= KEY_BYTES && ++nist[i] == 0; i--) {
        }
        aes_block(block, nist + KEY_BYTES, keys->round_keys, sizeof *keys);
        memcpy(out + at, block, length - at < sizeof block ? length - at : sizeof block);
    }
}

/* CTR_DRBG of SP 800-90A, as mupq/suite/kat.py has it. It has an AES to itself, since the folder
 * may have replaced the shared one. */
static NEVER_INLINE void nist_draw(uint8_t *out, size_t length) {
    aes256ctx keys;
    uint8_t next[STATE_BYTES];
    aes_expand(keys.round_keys, sizeof keys, nist, KEY_BYTES);
    nist_blocks(out, length, &keys);
    nist_blocks(next, sizeof next, &keys);
    memcpy(nist, next, sizeof next);
}

/* Marsaglia's xorshift, whose linearity a product hides. The bytes do not depend on how the draws
 * divide them. */
static NEVER_INLINE void draw_past_the_hosts(uint8_t *out, size_t length) {
    size_t at = entropy_remaining();
    randombytes(out, at);
    for (; at < length; at++) {
        stream ^= stream << 13;
        stream ^= stream >> 17;
        stream ^= stream << 5;
        out[at] = (uint8_t)(stream * UINT32_C(0x9e3779b9) >> 24);
    }
    SECRET_BYTES(out, length);
}

int PQCLEAN_randombytes(uint8_t *out, size_t length) {
    if (nist != NULL) {
        nist_draw(out, length);
    } else if (randombytes(out, length) != 0) {
        draw_past_the_hosts(out, length);
    }
    return 0;
}
