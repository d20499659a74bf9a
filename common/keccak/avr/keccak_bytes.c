/* Bytes of the state: whole lanes directly, and a part of one through a buffer. */
#include <string.h>

#include "keccak_avr.h"

/* How many of the n bytes at `offset` the next step takes: whole lanes, or less than one. */
static uint8_t next_step(uint8_t offset, uint8_t n) {
    const uint8_t rest_of_lane = (uint8_t)(8 - offset % 8);
    if (n < rest_of_lane) {
        return n;
    }
    return rest_of_lane < 8 ? rest_of_lane : n & (uint8_t)~7;
}

void keccak_xor_bytes(keccak_state *state, size_t offset, const uint8_t *in, size_t n) {
    for (uint8_t at = (uint8_t)offset, left = (uint8_t)n; left > 0;) {
        const uint8_t step = next_step(at, left);
        if (step >= 8) {
            keccak_xor_lanes(&state->bytes[0][at / 8], in, step / 8);
        } else {
            uint8_t lane[8] = {0};
            memcpy(lane + at % 8, in, step);
            keccak_xor_lanes(&state->bytes[0][at / 8], lane, 1);
        }
        at += step, in += step, left -= step;
    }
}

void keccak_extract_bytes(const keccak_state *state, size_t offset, uint8_t *out, size_t n) {
    for (uint8_t at = (uint8_t)offset, left = (uint8_t)n; left > 0;) {
        const uint8_t step = next_step(at, left);
        if (step >= 8) {
            keccak_extract_lanes(&state->bytes[0][at / 8], out, step / 8);
        } else {
            uint8_t lane[8];
            keccak_extract_lanes(&state->bytes[0][at / 8], lane, 1);
            memcpy(out, lane + at % 8, step);
        }
        at += step, out += step, left -= step;
    }
}
