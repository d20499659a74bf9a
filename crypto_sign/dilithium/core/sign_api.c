/* The public forms of signing. Each checks its inputs before it writes to any output. */
#include "encode.h"
#include "libc.h"
#include "message.h"
#include "randombytes.h"
#include "secrecy.h"
#include "sign.h"
#include "wipe.h"

ALWAYS_INLINE int sign_with_valid(const sign_request *request, const uint8_t *sk) {
    signing_key key;
    PUBLIC_BYTES(sk, SEED_BYTES, "rho is part of the public key");
    flow_load_key(&key, sk);
    int status = sign_with_key(request, &key, sk + SK_KEY);
    flow_wipe_key(&key);
    return status;
}

static int sign_checked(const sign_request *request, const uint8_t *sk) {
    return secret_key_is_valid(sk) ? sign_with_valid(request, sk) : CRYPTO_ERROR_KEY;
}

/* mu may lie in `sig`, which is written before the last attempt has read it. */
int crypto_sign_signature_mu(uint8_t *sig, const uint8_t mu[MU_BYTES], const uint8_t *rnd,
                             const uint8_t *sk) {
    uint8_t copy[MU_BYTES];
    memcpy(copy, mu, MU_BYTES);
    return sign_checked(&(sign_request){.mu = copy, .rnd = rnd, .output = sig}, sk);
}

int crypto_sign_signature_sink(crypto_sign_sink sink, void *context, const uint8_t mu[MU_BYTES],
                               const uint8_t *rnd, const uint8_t *sk) {
    if (!sink) {
        return CRYPTO_ERROR_SINK;
    }
    return sign_checked(&(sign_request){.mu = mu, .rnd = rnd, .sink = sink, .output = context}, sk);
}

int crypto_sign_signature_seeded(uint8_t *sig, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                                 size_t ctxlen, const uint8_t *rnd, const uint8_t *sk) {
    uint8_t mu[MU_BYTES];
    crypto_sign_tr_from_sk(mu, sk);
    int status = message_pure(mu, m, mlen, ctx, ctxlen);
    return status ? status : sign_checked(&(sign_request){.mu = mu, .rnd = rnd, .output = sig}, sk);
}

int crypto_sign_signature_prehash(uint8_t *sig, const crypto_sign_prehash *prehash,
                                  const uint8_t *ctx, size_t ctxlen, const uint8_t *rnd,
                                  const uint8_t *sk) {
    uint8_t mu[MU_BYTES];
    crypto_sign_tr_from_sk(mu, sk);
    int status = message_prehashed(mu, prehash, ctx, ctxlen);
    return status ? status : sign_checked(&(sign_request){.mu = mu, .rnd = rnd, .output = sig}, sk);
}

/* The NIST forms: the signature, followed by the message if `attach`. */
static int sign_default(uint8_t *out, size_t *outlen, const uint8_t *m, size_t mlen,
                        const uint8_t *ctx, size_t ctxlen, const uint8_t *sk, bool attach) {
    const size_t attached = attach ? mlen : 0;
    uint8_t mu[MU_BYTES], rnd[CRYPTO_FIPS204 ? CRYPTO_RNDBYTES : 1];

    *outlen = 0;
    if (attached > SIZE_MAX - CRYPTO_BYTES) {
        return CRYPTO_ERROR_LENGTH;
    }
    if (!secret_key_is_valid(sk)) {
        return CRYPTO_ERROR_KEY;
    }
    crypto_sign_tr_from_sk(mu, sk);
    int status = message_pure(mu, m, mlen, ctx, ctxlen);
    if (status == 0 && CRYPTO_FIPS204 && PQMCU_RANDOMBYTES(rnd, sizeof rnd)) {
        status = CRYPTO_ERROR_RANDOM;
    }
    if (status == 0) {
        if (attached) {
            memmove(out + CRYPTO_BYTES, m, attached);
        }
        sign_request request = {.mu = mu, .rnd = CRYPTO_FIPS204 ? rnd : NULL, .output = out};
        status = sign_with_valid(&request, sk);
        *outlen = status ? 0 : CRYPTO_BYTES + attached;
    }
    wipe(rnd, sizeof rnd);
    wipe_stack(); /* callees may have saved what randombytes left in a register */
    return status;
}

int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                              const uint8_t *ctx, size_t ctxlen, const uint8_t *sk) {
    return sign_default(sig, siglen, m, mlen, ctx, ctxlen, sk, false);
}

int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk) {
    return sign_default(sig, siglen, m, mlen, NULL, 0, sk, false);
}

int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk) {
    return sign_default(sm, smlen, m, mlen, ctx, ctxlen, sk, true);
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    return sign_default(sm, smlen, m, mlen, NULL, 0, sk, true);
}
