/* The steps of the sponge that whole words make quicker. */
#include "shake_lanes.h"

void shake_init(shake *s, size_t rate) {
    volatile keccak_state *const state = &s->state; /* volatile: not by memset */
    s->rate = (uint8_t)rate;
    s->position = 0;
    UNROLL(25)
    for (unsigned lane = 0; lane < 25; lane++) {
        state->even[lane] = 0;
        state->odd[lane] = 0;
    }
}

void shake_begin_stream(shake *s, size_t rate, const uint8_t *seed, size_t length, uint16_t nonce) {
    shake_begin_lanes(s, rate, seed, length, nonce | SHAKE_DOMAIN << 16);
}
