/* The matrix is never held: each entry is multiplied as it leaves the XOF, row after row. So A s
 * needs all of s and one sum, and the transposed product one entry of s and all the sums. */
#include "pke.h"

#include "bytes.h"
#include "packing.h"
#include "secrecy.h"
#include "shake.h"
#include "wipe.h"

/* A polynomial on its way in or out, and the stream that it may come from. */
typedef struct {
    poly p;
    _Alignas(4) uint8_t bytes[Q_BYTES];
    shake xof;
} stage;

static void begin_stream(shake *xof, const uint8_t seed[SEED_BYTES]) {
    shake_init(xof, SHAKE128_RATE);
    shake_absorb(xof, seed, SEED_BYTES);
    shake_finish(xof);
}

static poly *next_secret(stage *t, shake *xof) {
    shake_squeeze(xof, t->bytes, COIN_BYTES);
    unpack_coins(&t->p, t->bytes);
    return &t->p;
}

static poly *next_entry(stage *t) {
    shake_squeeze(&t->xof, t->bytes, Q_BYTES);
    unpack_q(&t->p, t->bytes);
    return &t->p;
}

NEVER_INLINE void pke_keygen(uint8_t *pk, uint8_t *sk, const uint8_t seed[SEED_BYTES]) {
    struct {
        stage t;
        shake coins;
        secret_factor s;
        product_sum b[L];
    } w;

    begin_stream(&w.t.xof, pk + PK_SEED);
    begin_stream(&w.coins, seed);
    for (unsigned i = 0; i < L; i++) {
        pack_q(sk + i * Q_BYTES, next_secret(&w.t, &w.coins));
        product_prepare(&w.s, &w.t.p);
        for (unsigned j = 0; j < L; j++) {
            product_add(&w.b[j], next_entry(&w.t), &w.s, i == 0);
        }
    }
    for (unsigned j = 0; j < L; j++) {
        product_finish(&w.t.p, &w.b[j]);
        pack_rounded(pk + j * P_BYTES, &w.t.p);
    }
    wipe(&w, sizeof w);
    wipe_stack();
}

/* Takes in the ciphertext's bytes from `offset` on. `length` is a multiple of 4. */
NEVER_INLINE static void compare(comparison *c, size_t offset, const uint8_t *bytes,
                                 size_t length) {
    const uint8_t *expected = c->ct + offset;
    uint32_t bits = 0;
    UNROLL(4)
    for (size_t at = 0; at < length; at += 4) {
        bits |= load32(bytes + at) ^ load32(expected + at);
    }
    c->differs |= (uint8_t)(bits | bits >> 8 | bits >> 16 | bits >> 24);
}

NEVER_INLINE void pke_encrypt(uint8_t *out, comparison *expected, const uint8_t message[SEED_BYTES],
                              const uint8_t seed[SEED_BYTES], const uint8_t *pk) {
    struct {
        stage t;
        product_sum sum;
        secret_factor s[L];
    } w;

    begin_stream(&w.t.xof, seed);
    for (unsigned j = 0; j < L; j++) {
        product_prepare(&w.s[j], next_secret(&w.t, &w.t.xof));
    }

    begin_stream(&w.t.xof, pk + PK_SEED);
    for (unsigned i = 0; i < L; i++) {
        for (unsigned j = 0; j < L; j++) {
            product_add(&w.sum, next_entry(&w.t), &w.s[j], j == 0);
        }
        product_finish(&w.t.p, &w.sum);
        pack_rounded(out ? out + i * P_BYTES : w.t.bytes, &w.t.p);
        if (!out) {
            compare(expected, i * P_BYTES, w.t.bytes, P_BYTES);
        }
    }

    for (unsigned j = 0; j < L; j++) {
        unpack_p(&w.t.p, pk + j * P_BYTES);
        product_add(&w.sum, &w.t.p, &w.s[j], j == 0);
    }
    product_finish(&w.t.p, &w.sum);
    mask_message(out ? out + CT_MESSAGE : w.t.bytes, &w.t.p, message);
    if (!out) {
        compare(expected, CT_MESSAGE, w.t.bytes, T_BYTES);
    }

    wipe(&w, sizeof w);
    wipe_stack();
}

/* In: |x| <= 2^12. */
static bool is_small(const poly *s) {
    unsigned signs = 0;
    UNROLL(8)
    for (unsigned n = 0; n < N; n++) {
        signs |= (unsigned)(ETA - s->c[n]) | (unsigned)(ETA + s->c[n]);
    }
    uint8_t outside = (uint8_t)(signs >> 8) & 0x80;
    PUBLIC_VALUE(outside, "whether a key is well-formed is public");
    return !outside;
}

NEVER_INLINE bool pke_decrypt(uint8_t message[SEED_BYTES], const uint8_t *ct, const uint8_t *sk) {
    struct {
        poly p;
        secret_factor s;
        product_sum sum;
    } w;
    unsigned j;

    for (j = 0; j < L; j++) {
        unpack_q(&w.p, sk + j * Q_BYTES);
        if (!is_small(&w.p)) {
            break;
        }
        product_prepare(&w.s, &w.p);
        unpack_p(&w.p, ct + j * P_BYTES);
        product_add(&w.sum, &w.p, &w.s, j == 0);
    }
    if (j == L) {
        product_finish(&w.p, &w.sum);
        unmask_message(message, &w.p, ct + CT_MESSAGE);
    }
    wipe(&w, sizeof w);
    wipe_stack();
    return j == L;
}
