/* The NIST functions of a drop-in, under the names and with the arguments of our own families'
 * operations. mupq/suite/round_trip.py is the other end. */
#include "api_operation.h"
#include "drop_in_random.h"

/* Last, since its macros may have any name. */
#include "drop_in_api.h"

/* A function that is really a macro gets its arguments only after SIZED has made two of one. */
#define CALL(name, ...) THEIR(name)(__VA_ARGS__)

/* The last argument of every operation is the state of NIST's generator, or none. */
#define OFFER(name, prepare, expression)                                                           \
    DEFINE(name, drop_in_random_start(BYTES(MAX_ARGUMENTS - 1)); prepare, expression)

#if DROP_IN_KEM
#define MORE_SIZES THEIR(CRYPTO_CIPHERTEXTBYTES), THEIR(CRYPTO_BYTES)
OFFER(keypair, , CALL(crypto_kem_keypair, BYTES(0), BYTES(1)))
OFFER(enc, , CALL(crypto_kem_enc, BYTES(0), BYTES(1), BYTES(2)))
OFFER(dec, SECRET(2), CALL(crypto_kem_dec, BYTES(0), BYTES(1), BYTES(2)))
#else
#define MORE_SIZES THEIR(CRYPTO_BYTES), 0
OFFER(keypair, , CALL(crypto_sign_keypair, BYTES(0), BYTES(1)))
OFFER(sign, SECRET(2), CALL(crypto_sign, BYTES(0), &c->length, SIZED(1), BYTES(2)))
OFFER(open, , CALL(crypto_sign_open, BYTES(0), &c->length, SIZED(1), BYTES(2)))
#endif

#if DROP_IN_CONTEXTS
OFFER(sign_ctx, SECRET(3),
      CALL(crypto_sign_ctx, BYTES(0), &c->length, SIZED(1), SIZED(2), BYTES(3)))
OFFER(open_ctx, , CALL(crypto_sign_open_ctx, BYTES(0), &c->length, SIZED(1), SIZED(2), BYTES(3)))
#endif

#if DROP_IN_DETACHED_CONTEXTS
OFFER(signature_ctx, SECRET(3),
      CALL(crypto_sign_signature_ctx, BYTES(0), &c->length, SIZED(1), SIZED(2), BYTES(3)))
OFFER(verify_ctx, , CALL(crypto_sign_verify_ctx, SIZED(0), SIZED(1), SIZED(2), BYTES(3)))
#endif

#if DROP_IN_DETACHED
/* For Falcon, whose detached signature is not a part of its signed message. */
OFFER(verify, , CALL(crypto_sign_verify, SIZED(0), SIZED(1), BYTES(2)))
#endif

static int run_sizes(call *c) {
    (void)c;
    const uint32_t sizes[] = {THEIR(CRYPTO_PUBLICKEYBYTES), THEIR(CRYPTO_SECRETKEYBYTES),
                              MORE_SIZES};
    output(CHANNEL_DATA, sizes, sizeof sizes);
    return 0;
}

const IN_FLASH operation api_operations[] = {
    ENTRY(sizes),         ENTRY(keypair),
#if DROP_IN_KEM
    ENTRY(enc),           ENTRY(dec),
#else
    ENTRY(sign),       ENTRY(open),
#endif
#if DROP_IN_CONTEXTS
    ENTRY(sign_ctx),      ENTRY(open_ctx),
#endif
#if DROP_IN_DETACHED_CONTEXTS
    ENTRY(signature_ctx), ENTRY(verify_ctx),
#endif
#if DROP_IN_DETACHED
    ENTRY(verify),
#endif
    END_OF_OPERATIONS,
};

const IN_FLASH operation kernel_operations[] = {END_OF_OPERATIONS};
