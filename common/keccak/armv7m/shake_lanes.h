/* The start of a stream, by whole lanes. */
#ifndef PQMCU_SHAKE_LANES_H
#define PQMCU_SHAKE_LANES_H

#include "compiler.h"
#include "keccak_lanes.h"
#include "shake.h"

/* As shake_begin_stream. `tail` is the nonce, of any length, and above it SHAKE_DOMAIN. */
ALWAYS_INLINE void shake_begin_lanes(shake *s, size_t rate, const uint8_t *seed, size_t length,
                                     uint32_t tail) {
    const uint32_t last_lane[2] = {tail, 0};
    s->rate = s->position = (uint8_t)rate;
    keccak_clear(&s->state);
    keccak_flip_last_bit(&s->state, rate / 8);
    keccak_xor_lanes(&s->state, 0, seed, length / 8);
    keccak_xor_lanes(&s->state, length / 8, (const uint8_t *)last_lane, 1);
}

#endif
