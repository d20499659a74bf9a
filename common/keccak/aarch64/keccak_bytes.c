#include <arm_neon.h>
#include <string.h>

#include "keccak.h"

void keccak_xor_bytes(keccak_state *state, size_t offset, const uint8_t *in, size_t n) {
    uint8_t *at = state->bytes + offset;
    for (; n >= 8; n -= 8, at += 8, in += 8) {
        vst1_u8(at, vld1_u8(at) ^ vld1_u8(in));
    }
    while (n-- > 0) {
        *at++ ^= *in++;
    }
}

void keccak_extract_bytes(const keccak_state *state, size_t offset, uint8_t *out, size_t n) {
    memcpy(out, state->bytes + offset, n);
}
