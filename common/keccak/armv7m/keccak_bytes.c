/* Bytes into and out of the bit-interleaved state: whole lanes in assembly, the ends here. */
#include "bytes.h"
#include "keccak_lanes.h"

/* The next piece of n bytes from `offset` on: all the whole lanes, or else a part of one. */
static size_t next_piece(size_t offset, size_t n) {
    if (offset % 8 == 0 && n >= 8) {
        return n - n % 8;
    }
    return n < 8 - offset % 8 ? n : 8 - offset % 8;
}

/* Copies fewer than 8 bytes, for which a call of memcpy is slow. */
ALWAYS_INLINE void copy_few(uint8_t *out, const uint8_t *in, size_t n) {
    if (n & 4) {
        store32(out, load32(in));
    }
    if (n & 2) {
        store16(out + (n & 4), load16(in + (n & 4)));
    }
    if (n & 1) {
        out[n - 1] = in[n - 1];
    }
}

void keccak_xor_bytes(keccak_state *state, size_t offset, const uint8_t *in, size_t n) {
    while (n > 0) {
        const size_t piece = next_piece(offset, n);
        if (piece >= 8) {
            keccak_xor_lanes(state, offset / 8, in, piece / 8);
        } else {
            _Alignas(4) uint8_t lane[8] = {0};
            copy_few(lane + offset % 8, in, piece);
            keccak_xor_lanes(state, offset / 8, lane, 1);
        }
        offset += piece;
        in += piece;
        n -= piece;
    }
}

void keccak_extract_bytes(const keccak_state *state, size_t offset, uint8_t *out, size_t n) {
    while (n > 0) {
        const size_t piece = next_piece(offset, n);
        if (piece >= 8) {
            keccak_extract_lanes(state, offset / 8, out, piece / 8);
        } else {
            _Alignas(4) uint8_t lane[8];
            keccak_extract_lanes(state, offset / 8, lane, 1);
            copy_few(out, lane + offset % 8, piece);
        }
        offset += piece;
        out += piece;
        n -= piece;
    }
}
