/* One operation for each function of api.h. It takes the function's buffers in their order, and a
 * buffer stands for its length too. mupq/families/dilithium/api.py is the other end. */
#include <string.h>

#include "api.h"
#include "api_operation.h"
#include "key_operations.h"
#include "secret_key.h"
#include "trace.h"

#define SECRET_KEY(i) secret_key(BYTES(i))
#define STATE(i) ((crypto_sign_mu_state *)BYTES(i))

/* Every signing function with a choice of randomness takes it just before the key. */
#define SECRET_RND_AND_KEY(i) (SECRET(i), SECRET_KEY((i) + 1))

static int sink(void *calls_left, const uint8_t *bytes, size_t length) {
    UNMEASURED(output(CHANNEL_DATA, bytes, length));
    return --*(size_t *)calls_left == 0;
}

#define PREHASH(i) (&(crypto_sign_prehash){SIZED(i), SIZED((i) + 1)})

DEFINE(keypair, , crypto_sign_keypair(BYTES(0), BYTES(1)))
DEFINE(keypair_seeded, SECRET(2), crypto_sign_keypair_seeded(BYTES(0), BYTES(1), BYTES(2)))

DEFINE(sign, SECRET_KEY(2), crypto_sign(BYTES(0), &c->length, SIZED(1), BYTES(2)))
DEFINE(sign_ctx, SECRET_KEY(3), crypto_sign_ctx(BYTES(0), &c->length, SIZED(1), SIZED(2), BYTES(3)))
DEFINE(signature, SECRET_KEY(2), crypto_sign_signature(BYTES(0), &c->length, SIZED(1), BYTES(2)))
DEFINE(signature_ctx, SECRET_KEY(3),
       crypto_sign_signature_ctx(BYTES(0), &c->length, SIZED(1), SIZED(2), BYTES(3)))
DEFINE(signature_seeded, SECRET_RND_AND_KEY(3),
       crypto_sign_signature_seeded(BYTES(0), SIZED(1), SIZED(2), BYTES(3), BYTES(4)))
DEFINE(signature_from_seed, (SECRET(3), SECRET(4)),
       crypto_sign_signature_from_seed(BYTES(0), SIZED(1), SIZED(2), BYTES(3), BYTES(4)))
DEFINE(signature_prehash, SECRET_RND_AND_KEY(4),
       crypto_sign_signature_prehash(BYTES(0), PREHASH(1), SIZED(3), BYTES(4), BYTES(5)))
DEFINE(signature_mu, SECRET_RND_AND_KEY(2),
       crypto_sign_signature_mu(BYTES(0), BYTES(1), BYTES(2), BYTES(3)))
/* The first argument is a number: the call at which the sink asks to stop, 0 for never, or all ones
 * for no sink at all. */
static int run_signature_sink(call *c) {
    size_t *const calls_left = &c->arg[0].length;
    const crypto_sign_sink chosen = *calls_left == SIZE_MAX ? NULL : sink;
    int status;
    SECRET_RND_AND_KEY(2);
    MEASURE(status = crypto_sign_signature_sink(chosen, calls_left, BYTES(1), BYTES(2), BYTES(3)));
    return status;
}

DEFINE(open, , crypto_sign_open(BYTES(0), &c->length, SIZED(1), BYTES(2)))
DEFINE(open_ctx, , crypto_sign_open_ctx(BYTES(0), &c->length, SIZED(1), SIZED(2), BYTES(3)))
DEFINE(verify, , crypto_sign_verify(SIZED(0), SIZED(1), BYTES(2)))
DEFINE(verify_ctx, , crypto_sign_verify_ctx(SIZED(0), SIZED(1), SIZED(2), BYTES(3)))
DEFINE(verify_prehash, , crypto_sign_verify_prehash(SIZED(0), PREHASH(1), SIZED(3), BYTES(4)))
DEFINE(verify_mu, , crypto_sign_verify_mu(SIZED(0), BYTES(1), BYTES(2)))

/* Memory that holds `first` until that many bytes have been read, and `later` from then on. */
typedef struct {
    const argument *first, *later;
    size_t bytes_read;
} external_memory;

static int read_external(void *context, size_t offset, uint8_t *out, size_t length) {
    external_memory *memory = context;
    const argument *now =
        memory->bytes_read < memory->first->length ? memory->first : memory->later;
    if (offset + length > now->length) {
        return -1;
    }
    memcpy(out, now->bytes + offset, length);
    memory->bytes_read += length;
    return 0;
}

/* sig, mu, pk, tr, and the signature after one reading. The key cannot be read twice. The length
 * is the number of bytes read of the signature. */
static int run_verify_source(call *c) {
    external_memory sig = {&c->arg[0], &c->arg[4], 0}, pk = {&c->arg[2], &(argument){0}, 0};
    const crypto_sign_source sig_source = {read_external, &sig}, pk_source = {read_external, &pk};
    int status;
    MEASURE(status = crypto_sign_verify_source(&sig_source, BYTES(1), &pk_source, BYTES(3)));
    c->length = sig.bytes_read;
    return status;
}

DEFINE(tr_from_pk, , (crypto_sign_tr_from_pk(BYTES(0), BYTES(1)), 0))
DEFINE(tr_from_sk, SECRET_KEY(1), (crypto_sign_tr_from_sk(BYTES(0), BYTES(1)), 0))
DEFINE(mu_begin, , crypto_sign_mu_begin(STATE(0), BYTES(1), SIZED(2)))
DEFINE(mu_begin_internal, , (crypto_sign_mu_begin_internal(STATE(0), BYTES(1)), 0))
DEFINE(mu_update, , (crypto_sign_mu_update(STATE(0), SIZED(1)), 0))
DEFINE(mu_finish, , (crypto_sign_mu_finish(BYTES(0), STATE(1)), 0))

/* The fields of Parameters in mupq/families/dilithium/api.py. */
static int run_describe(call *c) {
    const uint16_t parameters[] = {CRYPTO_PUBLICKEYBYTES,
                                   CRYPTO_SECRETKEYBYTES,
                                   CRYPTO_BYTES,
                                   CRYPTO_FIPS204,
                                   CRYPTO_TRBYTES,
                                   CRYPTO_RNDBYTES,
                                   sizeof(crypto_sign_mu_state),
                                   COMMITMENT_BYTES,
                                   K,
                                   L,
                                   ETA};
    (void)c;
    output(CHANNEL_DATA, parameters, sizeof parameters);
    return 0;
}

#ifdef PQMCU_TRACE
void trace_rejection(rejection check) {
    const uint8_t byte = (uint8_t)check;
    output(CHANNEL_TRACE, &byte, 1);
}
#endif

const IN_FLASH operation api_operations[] = {
    ENTRY(describe),
    ENTRY(keypair),
    ENTRY(keypair_seeded),
    ENTRY(sign),
    ENTRY(sign_ctx),
    ENTRY(signature),
    ENTRY(signature_ctx),
    ENTRY(signature_seeded),
    ENTRY(signature_prehash),
    ENTRY(signature_mu),
    ENTRY(signature_sink),
    ENTRY(open),
    ENTRY(open_ctx),
    ENTRY(verify),
    ENTRY(verify_ctx),
    ENTRY(verify_prehash),
    ENTRY(verify_mu),
    ENTRY(tr_from_pk),
    ENTRY(tr_from_sk),
    ENTRY(mu_begin),
    ENTRY(mu_begin_internal),
    ENTRY(mu_update),
    ENTRY(mu_finish),
    KEY_ENTRIES,
    ENTRY(signature_from_seed),
    ENTRY(verify_source),
    END_OF_OPERATIONS,
};
