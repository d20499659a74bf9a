#include "decode.h"

#include "compiler.h"

/* The largest |s2| that the reference implementation encodes or accepts. */
#define MAX_MAGNITUDE 2047

/* Four big-endian fields of 14 bits take seven bytes. */
REPLACEABLE bool decode_public_key(poly *h, const uint8_t pk[CRYPTO_PUBLICKEYBYTES]) {
    bool valid = pk[0] == KEY_HEADER;
    const uint8_t *in = pk + 1;
    for (uint16_t *x = h->c; x != h->c + N; x += 4, in += 7) {
        x[0] = (uint16_t)(in[0] << 6 | in[1] >> 2);
        x[1] = (uint16_t)((in[1] & 0x03) << 12 | in[2] << 4 | in[3] >> 4);
        x[2] = (uint16_t)((in[3] & 0x0f) << 10 | in[4] << 2 | in[5] >> 6);
        x[3] = (uint16_t)((in[5] & 0x3f) << 8 | in[6]);
        valid = valid && x[0] < Q && x[1] < Q && x[2] < Q && x[3] < Q;
    }
    return valid;
}

/* A coefficient is its sign, seven low bits, and the rest in unary: that many zeros, then a one. */
REPLACEABLE size_t decode_signature(poly *s2, uint32_t *norm, const uint8_t *in, size_t length) {
    size_t at = 0;
    uint32_t sum = 0;
    uint8_t byte = 0;    /* the one last read */
    unsigned unread = 0; /* how many of its low bits are still to come, at most 8 */

    for (unsigned n = 0; n < N; n++) {
        if (at == length) {
            return 0;
        }
        unsigned head = ((unsigned)byte << 8 | in[at]) >> unread;
        byte = in[at++];
        unsigned magnitude = head & 0x7f;
        for (;; magnitude += 0x80) {
            if (unread == 0) {
                if (at == length) {
                    return 0;
                }
                byte = in[at++];
                unread = 8;
            }
            if (magnitude > MAX_MAGNITUDE) {
                return 0;
            }
            if (byte >> --unread & 1) {
                break;
            }
        }
        bool negative = head & 0x80;
        sum += (uint32_t)magnitude * magnitude;
        if ((negative && magnitude == 0) || sum > NORM_BOUND) {
            return 0;
        }
        s2->c[n] = (uint16_t)(negative ? Q - magnitude : magnitude);
    }
    *norm = sum;
    return (byte & ((1u << unread) - 1)) == 0 ? at : 0;
}
