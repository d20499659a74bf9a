/* The start of a stream, by whole lanes. */
#ifndef PQMCU_SHAKE_LANES_H
#define PQMCU_SHAKE_LANES_H

#include "compiler.h"
#include "shake.h"

/* As shake_begin_stream. `tail` is the nonce, of any length, and above it SHAKE_DOMAIN. */
ALWAYS_INLINE void shake_begin_lanes(shake *s, size_t rate, const uint8_t *seed, size_t length,
                                     uint32_t tail) {
    const uint32_t last_lane[2] = {tail, 0};
    shake_init(s, rate);
    s->position = (uint8_t)rate;
    s->state.odd[rate / 8 - 1] = UINT32_C(1) << 31; /* the padding's last bit */
    keccak_xor_bytes(&s->state, 0, seed, length);
    keccak_xor_bytes(&s->state, length, (const uint8_t *)last_lane, sizeof last_lane);
}

#endif
