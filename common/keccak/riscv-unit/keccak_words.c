/* Byte access to the state. The core takes unaligned words, so offsets need no special care. */
#include <stdbool.h>

#include "bytes.h"
#include "keccak.h"

/* Both words are loaded before either is used, since a load's result comes a cycle late. */
ALWAYS_INLINE void move_bytes(uint8_t *to, const uint8_t *from, size_t n, bool add) {
    for (const uint8_t *end = from + (n & ~(size_t)15); from != end; from += 16, to += 16) {
        UNROLL(2)
        for (unsigned at = 0; at < 16; at += 8) {
            uint32_t low = load32(from + at), high = load32(from + at + 4);
            if (add) {
                low ^= load32(to + at);
                high ^= load32(to + at + 4);
            }
            store32(to + at, low);
            store32(to + at + 4, high);
        }
    }
    for (n %= 16; n >= 4; n -= 4, from += 4, to += 4) {
        store32(to, load32(from) ^ (add ? load32(to) : 0));
    }
    for (; n > 0; n--, from++, to++) {
        *to = (uint8_t)(*from ^ (add ? *to : 0));
    }
}

void keccak_xor_bytes(keccak_state *state, size_t offset, const uint8_t *in, size_t n) {
    move_bytes((uint8_t *)state + offset, in, n, true);
}

void keccak_extract_bytes(const keccak_state *state, size_t offset, uint8_t *out, size_t n) {
    move_bytes(out, (const uint8_t *)state + offset, n, false);
}
