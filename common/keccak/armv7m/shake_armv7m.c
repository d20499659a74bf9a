/* The steps of the sponge that whole lanes make quicker. */
#include "keccak_lanes.h"
#include "shake.h"

void shake_init(shake *s, size_t rate) {
    s->rate = (uint8_t)rate;
    s->position = 0;
    keccak_clear(&s->state);
}

void shake_begin_stream(shake *s, size_t rate, const uint8_t *seed, size_t length, uint16_t nonce) {
    const uint32_t last_lane[2] = {nonce | SHAKE_DOMAIN << 16, 0};
    s->rate = s->position = (uint8_t)rate;
    keccak_clear(&s->state);
    keccak_flip_last_bit(&s->state, rate / 8);
    keccak_xor_lanes(&s->state, 0, seed, length / 8);
    keccak_xor_lanes(&s->state, length / 8, (const uint8_t *)last_lane, 1);
}
