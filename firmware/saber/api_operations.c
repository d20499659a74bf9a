/* One operation for each function of api.h, with its buffers in their order. mupq/remote/saber.py
 * is the other end. */
#include "operation.h"
#include "params.h"
#include "secrecy.h"

#define BYTES(i) (c->arg[i].bytes)

static int run_keypair(call *c) {
    int status;
    MEASURE(status = crypto_kem_keypair(BYTES(0), BYTES(1)));
    return status;
}

static int run_enc(call *c) {
    int status;
    MEASURE(status = crypto_kem_enc(BYTES(0), BYTES(1), BYTES(2)));
    return status;
}

static int run_dec(call *c) {
    int status;
    SECRET_BYTES(BYTES(2), SK_PK);
    SECRET_BYTES(BYTES(2) + SK_REJECTION, SEED_BYTES);
    MEASURE(status = crypto_kem_dec(BYTES(0), BYTES(1), BYTES(2)));
    return status;
}

/* The fields of Parameters in mupq/remote/saber.py. */
static int run_describe(call *c) {
    const uint16_t parameters[] = {CRYPTO_PUBLICKEYBYTES, CRYPTO_SECRETKEYBYTES,
                                   CRYPTO_CIPHERTEXTBYTES, L, ETA};
    (void)c;
    output(CHANNEL_DATA, parameters, sizeof parameters);
    return 0;
}

const IN_FLASH operation api_operations[] = {
    {"describe", run_describe}, {"keypair", run_keypair}, {"enc", run_enc},
    {"dec", run_dec},           END_OF_OPERATIONS,
};
