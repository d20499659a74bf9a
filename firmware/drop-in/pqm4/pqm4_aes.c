#include "nistseedexpander.h"
#include "pqm4_aes_block.h"

/* Counts up in the last four bytes. */
static void step(uint8_t counter[AES_BLOCKBYTES]) {
    for (unsigned i = AES_BLOCKBYTES - 1; i >= AESCTR_NONCEBYTES && ++counter[i] == 0; i--) {
    }
}

static void aes_stream(uint8_t *out, size_t length, const uint8_t *nonce, const uint8_t *keys,
                       size_t total) {
    uint8_t counter[AES_BLOCKBYTES] = {0}, block[AES_BLOCKBYTES];
    memcpy(counter, nonce, AESCTR_NONCEBYTES);
    for (size_t at = 0; at < length; at += sizeof block, step(counter)) {
        aes_block(block, counter, keys, total);
        memcpy(out + at, block, length - at < sizeof block ? length - at : sizeof block);
    }
}

#define DEFINE_AES(n)                                                                              \
    REPLACEABLE void aes##n##_ecb_keyexp(aes##n##ctx *keys, const uint8_t *key) {                  \
        aes_expand(keys->round_keys, sizeof *keys, key, n / 8);                                    \
    }                                                                                              \
    REPLACEABLE void aes##n##_ecb(uint8_t *out, const uint8_t *in, size_t blocks,                  \
                                  const aes##n##ctx *keys) {                                       \
        for (size_t at = 0; at < blocks * AES_BLOCKBYTES; at += AES_BLOCKBYTES) {                  \
            aes_block(out + at, in + at, keys->round_keys, sizeof *keys);                          \
        }                                                                                          \
    }                                                                                              \
    REPLACEABLE void aes##n##_ctr(uint8_t *out, size_t length, const uint8_t *nonce,               \
                                  const aes##n##ctx *keys) {                                       \
        aes_stream(out, length, nonce, keys->round_keys, sizeof *keys);                            \
    }

DEFINE_AES(128)
DEFINE_AES(192)
DEFINE_AES(256)

REPLACEABLE int seedexpander_init(AES_XOF_struct *xof, const uint8_t *seed,
                                  const uint8_t *diversifier, size_t limit) {
    if (limit != (uint32_t)limit) {
        return RNG_BAD_MAXLEN;
    }
    *xof = (AES_XOF_struct){.used = AES_BLOCKBYTES, .remaining = limit};
    memcpy(xof->key, seed, sizeof xof->key);
    memcpy(xof->counter, diversifier, 8);
    for (unsigned i = 0; i < 4; i++) {
        xof->counter[8 + i] = (uint8_t)((uint32_t)limit >> (24 - 8 * i));
    }
    return RNG_SUCCESS;
}

REPLACEABLE int seedexpander(AES_XOF_struct *xof, uint8_t *out, size_t length) {
    if (out == NULL || length >= xof->remaining) {
        return out == NULL ? RNG_BAD_OUTBUF : RNG_BAD_REQ_LEN;
    }
    aes256ctx keys;
    aes256_ecb_keyexp(&keys, xof->key);
    xof->remaining -= length;
    while (length--) {
        if (xof->used == AES_BLOCKBYTES) {
            aes256_ecb(xof->block, xof->counter, 1, &keys);
            step(xof->counter);
            xof->used = 0;
        }
        *out++ = xof->block[xof->used++];
    }
    return RNG_SUCCESS;
}
