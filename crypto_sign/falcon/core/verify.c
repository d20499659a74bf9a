/* Verification (the Falcon specification, Algorithms 3 and 16): with c the hash of nonce and
 * message, the vector (c - s2 h, s2) must be short. */
#include <string.h>

#include "compiler.h"
#include "decode.h"
#include "shake.h"

#define INVALID (-1)

/* In: x < 5 q and y < q. Out: the square of the distance from x - y to a multiple of q. */
static inline uint32_t squared_difference(uint16_t x, uint16_t y) {
    int32_t shifted = (int32_t)x - y + Q + Q / 2; /* in (0, 7 q) */
    /* 21843 / 2^28 is just under 1 / q, so the quotient falls short by one at most. */
    int32_t centred = shifted - (shifted * 21843 >> 28) * Q - Q / 2;
    centred -= centred > Q / 2 ? Q : 0;
    return (uint32_t)(centred * centred);
}

/* Adds the squared length of c - s2 h to `norm`, drawing c from `xof` as it goes. */
static bool stays_short(uint32_t norm, const poly *s2h, shake *xof) {
    uint8_t block[SHAKE256_RATE];
    for (unsigned n = 0; n < N;) {
        shake_squeeze(xof, block, sizeof block);
        for (const uint8_t *in = block; in != block + sizeof block && n < N; in += 2) {
            uint16_t candidate = (uint16_t)((unsigned)in[0] << 8 | in[1]);
            if (candidate < 5u * Q) {
                norm += squared_difference(candidate, s2h->c[n++]);
            }
        }
        /* A block adds at most 68 (q / 2)^2 < 2^32 - 2^30, so the sum cannot wrap. */
        if (norm > NORM_BOUND) {
            return false;
        }
    }
    return true;
}

/* `body` is compressed s2, which zeros may follow if they bring the signature to PADDED_BYTES. */
static int verify(const uint8_t *nonce, const uint8_t *body, size_t length, const uint8_t *m,
                  size_t mlen, const uint8_t *pk) {
    const size_t siglen = 1 + NONCE_BYTES + length;
    poly h, s2;
    uint32_t norm;
    shake xof;

    size_t used = siglen <= CRYPTO_BYTES ? decode_signature(&s2, &norm, body, length) : 0;
    if (used == 0 || (used < length && siglen != PADDED_BYTES) || !decode_public_key(&h, pk)) {
        return INVALID;
    }
    for (; used < length; used++) {
        if (body[used] != 0) {
            return INVALID;
        }
    }
    ring_multiply(&s2, &h);

    shake_init(&xof, SHAKE256_RATE);
    shake_absorb(&xof, nonce, NONCE_BYTES);
    shake_absorb(&xof, m, mlen);
    shake_finish(&xof);
    return stays_short(norm, &s2, &xof) ? 0 : INVALID;
}

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk) {
    if (siglen < 1 + NONCE_BYTES || sig[0] != DETACHED_HEADER) {
        return INVALID;
    }
    return verify(sig + 1, sig + 1 + NONCE_BYTES, siglen - 1 - NONCE_BYTES, m, mlen, pk);
}

/* The padded layout is the detached signature, then the message. The other is a big-endian 16-bit
 * length of its last two fields, the nonce, the message, a header and compressed s2. */
int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk) {
    const size_t before = PADDED_LAYOUT ? PADDED_BYTES : 2 + NONCE_BYTES;
    *mlen = 0;
    if (smlen < before) {
        return INVALID;
    }
    const size_t after = PADDED_LAYOUT ? 0 : (size_t)sm[0] << 8 | sm[1];
    if (after > smlen - before) {
        return INVALID;
    }
    const size_t length = smlen - before - after;
    const uint8_t *message = sm + before, *tail = message + length;

    int status = INVALID;
    if (PADDED_LAYOUT) {
        status = crypto_sign_verify(sm, PADDED_BYTES, message, length, pk);
    } else if (after > 0 && tail[0] == ATTACHED_HEADER) {
        status = verify(sm + 2, tail + 1, after - 1, message, length, pk);
    }
    if (status == 0 && length > 0) {
        memmove(m, message, length);
        *mlen = length;
    }
    return status;
}
