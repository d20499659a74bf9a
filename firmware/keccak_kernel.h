/* The `keccak` kernel, which every family lists: one permutation of 200 bytes. */
#ifndef PQMCU_KECCAK_KERNEL_H
#define PQMCU_KECCAK_KERNEL_H

#include "keccak.h"
#include "operation.h"
#include "secrecy.h"

static int run_keccak(call *c) {
    keccak_state state = {0};
    uint8_t bytes[KECCAK_STATE_BYTES];
    SECRET_BYTES(c->arg[0].bytes, sizeof bytes);
    keccak_xor_bytes(&state, 0, c->arg[0].bytes, sizeof bytes);
    MEASURE(keccak_permute(&state));
    keccak_extract_bytes(&state, 0, bytes, sizeof bytes);
    PUBLIC_BYTES(bytes, sizeof bytes, "the host checks the result");
    output(CHANNEL_DATA, bytes, sizeof bytes);
    return 0;
}

#endif
