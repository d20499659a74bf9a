#include "pke.h"

#include "compiler.h"
#include "encode.h"
#include "hash.h"
#include "libc.h"
#include "sample.h"

/* s, e and y. */
NEVER_INLINE static void transformed_noise(poly *out, const uint8_t *seed, unsigned nonce) {
    shake prf;
    prf_begin(&prf, seed, nonce);
    sample_noise(out, &prf);
    ring_ntt(out);
}

/* e1 and e2. */
NEVER_INLINE static void add_noise(poly *sum, const uint8_t *seed, unsigned nonce) {
    shake prf;
    prf_begin(&prf, seed, nonce);
    sample_noise_add(sum, &prf);
}

static void stored_s(poly *out, const uint8_t *sk, unsigned j) {
    decode_key(out->c, sk + j * KEY_BYTES, N);
}

static void transformed_u(poly *out, const uint8_t *ct, unsigned j) {
    decompress_u(out, ct + j * U_BYTES);
    ring_ntt(out);
}

NEVER_INLINE void pke_keygen(uint8_t *pk, uint8_t *sk, workspace *w) {
    const uint8_t *const rho = w->seeds, *const sigma = w->seeds + SEED_BYTES;

    for (unsigned j = 0; j < K; j++) {
        transformed_noise(&w->sum, sigma, j);
        encode_key(sk + j * KEY_BYTES, &w->sum);
    }
    vector_open(&w->v, stored_s, sk);
    for (unsigned i = 0; i < K; i++) {
        transformed_noise(&w->sum, sigma, K + i);
        vector_times_matrix(&w->sum, &w->v, rho, i, false);
        encode_key(pk + i * KEY_BYTES, &w->sum);
    }
    memcpy(pk + PK_RHO, rho, SEED_BYTES);
}

/* Round i makes entry i of u, and the last round v. A part that is only compared is compressed in
 * place. */
NEVER_INLINE void pke_encrypt(uint8_t *out, const uint8_t *expected, const uint8_t *pk,
                              workspace *w) {
    const uint8_t *const seed = w->seeds + SEED_BYTES;

    w->difference = 0;
    vector_open(&w->v, transformed_noise, seed);
    for (unsigned i = 0; i <= K; i++) {
        uint8_t *const part = out ? out + i * U_BYTES : (uint8_t *)&w->sum;

        wipe(&w->sum, sizeof w->sum);
        if (i < K) {
            vector_times_matrix(&w->sum, &w->v, pk + PK_RHO, i, true);
        } else {
            vector_times_key(&w->sum, &w->v, pk);
        }
        ring_intt(&w->sum);
        add_noise(&w->sum, seed, K + i);
        if (i < K) {
            compress_u(part, &w->sum);
        } else {
            add_message(&w->sum, w->message);
            compress_v(part, &w->sum);
        }
        if (!out) {
            const size_t length = i < K ? U_BYTES : V_BYTES;
            w->difference |= ciphertext_difference(part, expected + i * U_BYTES, length);
        }
    }
}

/* This forms s u - v, the negative of the standard's w. Both compress to the same bit. */
NEVER_INLINE void pke_decrypt(const uint8_t *ct, const uint8_t *sk, workspace *w) {
    wipe(&w->sum, sizeof w->sum);
    vector_open(&w->v, transformed_u, ct);
    vector_times_key(&w->sum, &w->v, sk);
    ring_intt(&w->sum);
    subtract_v(&w->sum, ct + CT_V);
    compress_message(w->message, &w->sum);
}
