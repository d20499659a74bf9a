/* AES on one block. `total` is the length of the round keys. */
#ifndef PQMCU_PQM4_AES_BLOCK_H
#define PQMCU_PQM4_AES_BLOCK_H

#include <string.h>

#include "aes.h"
#include "pqm4_tables.h"

/* Times x in the field. */
static uint8_t doubled(uint8_t a) {
    return (uint8_t)(a << 1 ^ (0x1b & -(a >> 7)));
}

static void aes_expand(uint8_t *keys, size_t total, const uint8_t *key, size_t key_bytes) {
    uint8_t constant = 1;
    memcpy(keys, key, key_bytes);
    for (size_t at = key_bytes; at < total; at += 4) {
        const unsigned starts = at % key_bytes == 0;
        const unsigned substitutes = starts || (key_bytes == 32 && at % 32 == 16);
        for (unsigned i = 0; i < 4; i++) {
            uint8_t before = keys[at - 4 + (i + starts) % 4];
            keys[at + i] = keys[at + i - key_bytes] ^ (substitutes ? AES_SBOX[before] : before);
        }
        if (starts) {
            keys[at] ^= constant;
            constant = doubled(constant);
        }
    }
}

static void aes_block(uint8_t *out, const uint8_t *in, const uint8_t *keys, size_t total) {
    uint8_t state[AES_BLOCKBYTES], shifted[AES_BLOCKBYTES];
    for (unsigned i = 0; i < AES_BLOCKBYTES; i++) {
        state[i] = in[i] ^ keys[i];
    }
    for (size_t at = AES_BLOCKBYTES; at < total; at += AES_BLOCKBYTES) {
        /* Row i % 4 moves left by as many columns. */
        for (unsigned i = 0; i < AES_BLOCKBYTES; i++) {
            shifted[i] = AES_SBOX[state[5 * i % AES_BLOCKBYTES]];
        }
        for (unsigned i = 0; i < AES_BLOCKBYTES; i++) {
            const uint8_t *column = shifted + i / 4 * 4;
            uint8_t mix = column[0] ^ column[1] ^ column[2] ^ column[3] ^
                          doubled(shifted[i] ^ column[(i + 1) % 4]);
            state[i] = shifted[i] ^ (at + AES_BLOCKBYTES < total ? mix : 0) ^ keys[at + i];
        }
    }
    memcpy(out, state, sizeof state);
}

#endif
