/* Format 1 of the expanded keys. It is flow-ram's signing key under challenge-ntt, which holds
 * FIPS 204's NTT values in [0, q) as 32-bit words, so a blob is the same on every core. */
#include "expanded.h"

#include <stdbool.h>
#include <string.h>

#include "encode.h"
#include "message.h"
#include "secrecy.h"
#include "sign.h"
#include "verify.h"
#include "wipe.h"

enum { KIND_SECRET = 'S', KIND_PUBLIC = 'P' };

typedef struct {
    uint8_t tag[8]; /* "PQXK", version, kind, level, and 1 for FIPS 204 or 0 for round 3.1 */
    uint8_t tr[64]; /* round 3.1 leaves the second half zero */
} blob_header;

typedef struct {
    blob_header header;
    uint8_t key_seed[SEED_BYTES];
    signing_key key;
} secret_blob;

typedef struct {
    blob_header header;
    uint8_t pk[CRYPTO_PUBLICKEYBYTES];
    matrix a;
} public_blob;

_Static_assert(sizeof(secret_blob) == CRYPTO_EXPANDED_SECRETKEYBYTES, "format 1 is fixed");
_Static_assert(sizeof(public_blob) == CRYPTO_EXPANDED_PUBLICKEYBYTES, "format 1 is fixed");

static blob_header header_for(uint8_t kind) {
    return (blob_header){
        .tag = {'P', 'Q', 'X', 'K', CRYPTO_EXPANDED_VERSION, kind, LEVEL, CRYPTO_FIPS204}};
}

static bool has_shape(const void *blob, size_t length, uint8_t kind) {
    return (uintptr_t)blob % 4 == 0 &&
           length == (kind == KIND_SECRET ? sizeof(secret_blob) : sizeof(public_blob));
}

static bool is_blob(const void *blob, size_t length, uint8_t kind) {
    if (!has_shape(blob, length, kind)) {
        return false;
    }
    const blob_header expected = header_for(kind);
    PUBLIC_BYTES(blob, sizeof expected, "the tag names the format, and tr hashes the public key");
    return memcmp(blob, expected.tag, sizeof expected.tag) == 0;
}

int crypto_sign_expand_sk(void *blob, size_t bloblen, const uint8_t *sk) {
    if (!has_shape(blob, bloblen, KIND_SECRET) || !secret_key_is_valid(sk)) {
        return CRYPTO_ERROR_KEY;
    }
    secret_blob *out = blob;
    out->header = header_for(KIND_SECRET);
    crypto_sign_tr_from_sk(out->header.tr, sk);
    memcpy(out->key_seed, sk + SK_KEY, SEED_BYTES);
    PUBLIC_BYTES(sk, SEED_BYTES, "rho is part of the public key");
    flow_load_key(&out->key, sk);
    wipe_stack();
    return 0;
}

int crypto_sign_expand_pk(void *blob, size_t bloblen, const uint8_t *pk) {
    if (!has_shape(blob, bloblen, KIND_PUBLIC)) {
        return CRYPTO_ERROR_KEY;
    }
    public_blob *out = blob;
    out->header = header_for(KIND_PUBLIC);
    crypto_sign_tr_from_pk(out->header.tr, pk);
    memcpy(out->pk, pk, sizeof out->pk);
    matrix_expand(&out->a, pk);
    return 0;
}

int crypto_sign_tr_from_expanded(uint8_t tr[TR_BYTES], const void *blob, size_t bloblen) {
    if (!is_blob(blob, bloblen, KIND_SECRET) && !is_blob(blob, bloblen, KIND_PUBLIC)) {
        return CRYPTO_ERROR_KEY;
    }
    memcpy(tr, ((const blob_header *)blob)->tr, TR_BYTES);
    return 0;
}

int crypto_sign_signature_mu_expanded(uint8_t *sig, const uint8_t mu[MU_BYTES], const uint8_t *rnd,
                                      const void *blob, size_t bloblen) {
    if (!is_blob(blob, bloblen, KIND_SECRET)) {
        return CRYPTO_ERROR_KEY;
    }
    const secret_blob *in = blob;
    uint8_t copy[MU_BYTES]; /* mu may lie in `sig` */
    memcpy(copy, mu, MU_BYTES);
    sign_request request = {.mu = copy, .rnd = rnd, .output = sig};
    return sign_with_key(&request, &in->key, in->key_seed);
}

int crypto_sign_verify_mu_expanded(const uint8_t *sig, size_t siglen, const uint8_t mu[MU_BYTES],
                                   const void *blob, size_t bloblen) {
    if (!is_blob(blob, bloblen, KIND_PUBLIC)) {
        return CRYPTO_ERROR_KEY;
    }
    const public_blob *in = blob;
    shake hash;
    verify_begin(&hash, mu);
    return siglen == CRYPTO_BYTES ? verify_finish(&hash, sig, in->pk, &in->a)
                                  : CRYPTO_ERROR_SIGNATURE;
}

static int representative(uint8_t mu[MU_BYTES], const uint8_t *m, size_t mlen, const uint8_t *ctx,
                          size_t ctxlen, const void *blob, size_t bloblen) {
    int status = crypto_sign_tr_from_expanded(mu, blob, bloblen);
    return status ? status : message_pure(mu, m, mlen, ctx, ctxlen);
}

int crypto_sign_signature_expanded(uint8_t *sig, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                                   size_t ctxlen, const uint8_t *rnd, const void *blob,
                                   size_t bloblen) {
    uint8_t mu[MU_BYTES];
    int status = representative(mu, m, mlen, ctx, ctxlen, blob, bloblen);
    return status ? status : crypto_sign_signature_mu_expanded(sig, mu, rnd, blob, bloblen);
}

int crypto_sign_verify_expanded(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *ctx, size_t ctxlen, const void *blob,
                                size_t bloblen) {
    uint8_t mu[MU_BYTES];
    int status = representative(mu, m, mlen, ctx, ctxlen, blob, bloblen);
    return status ? status : crypto_sign_verify_mu_expanded(sig, siglen, mu, blob, bloblen);
}
