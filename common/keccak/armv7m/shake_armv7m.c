/* The steps of the sponge that whole lanes make quicker. */
#include "shake_lanes.h"

void shake_init(shake *s, size_t rate) {
    s->rate = (uint8_t)rate;
    s->position = 0;
    keccak_clear(&s->state);
}

void shake_begin_stream(shake *s, size_t rate, const uint8_t *seed, size_t length, uint16_t nonce) {
    shake_begin_lanes(s, rate, seed, length, nonce | SHAKE_DOMAIN << 16);
}
