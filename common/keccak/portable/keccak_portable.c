/* Keccak-f[1600] in portable C, a plane at a time. */
#include "keccak.h"
#include "wipe.h"

#define ROUNDS 24

static inline uint64_t rotate_left(uint64_t lane, unsigned n) {
    return (lane << n) | (lane >> ((64 - n) & 63));
}

/* Iota's constants are sparse: only bits 2^j - 1, j < 7, can be set. Entry i holds in bit j the
 * output rc(j + 7 i) of the shift register of FIPS 202, Algorithm 5. */
static const uint8_t packed_constants[ROUNDS] = {
    0x01, 0x1a, 0x5e, 0x70, 0x1f, 0x21, 0x79, 0x55, 0x0e, 0x0c, 0x35, 0x26,
    0x3f, 0x4f, 0x5d, 0x53, 0x52, 0x48, 0x16, 0x66, 0x79, 0x58, 0x21, 0x74,
};

static inline uint64_t round_constant(unsigned round) {
    const uint32_t c = packed_constants[round];
    const uint32_t low = (c & 3) | (c & 4) << 1 | (c & 8) << 4 | (c & 16) << 11 | (c & 32) << 26;
    return (uint64_t)(c & 64) << 57 | low;
}

/* Theta and rho for the lane that pi moves to (x, y), which comes from ((x + 3 y) mod 5, x). */
#define MOVED(x, y, rho)                                                                           \
    rotate_left(in[((x) + 3 * (y)) % 5 + 5 * (x)] ^ effect[((x) + 3 * (y)) % 5], rho)

/* Plane y of the output, given the rho offsets of the five lanes that land in it. */
#define PLANE(y, rho0, rho1, rho2, rho3, rho4)                                                     \
    chi(&out[5 * (y)], MOVED(0, y, rho0), MOVED(1, y, rho1), MOVED(2, y, rho2), MOVED(3, y, rho3), \
        MOVED(4, y, rho4))

static inline void chi(uint64_t plane[5], uint64_t a, uint64_t b, uint64_t c, uint64_t d,
                       uint64_t e) {
    plane[0] = a ^ (~b & c);
    plane[1] = b ^ (~c & d);
    plane[2] = c ^ (~d & e);
    plane[3] = d ^ (~e & a);
    plane[4] = e ^ (~a & b);
}

static inline uint64_t parity(const uint64_t in[25], unsigned x) {
    return in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
}

static void apply_round(uint64_t *restrict out, const uint64_t *restrict in, unsigned round) {
    const uint64_t column[5] = {parity(in, 0), parity(in, 1), parity(in, 2), parity(in, 3),
                                parity(in, 4)};
    const uint64_t effect[5] = {
        column[4] ^ rotate_left(column[1], 1), column[0] ^ rotate_left(column[2], 1),
        column[1] ^ rotate_left(column[3], 1), column[2] ^ rotate_left(column[4], 1),
        column[3] ^ rotate_left(column[0], 1),
    };
    PLANE(0, 0, 44, 43, 21, 14);
    PLANE(1, 28, 20, 3, 45, 61);
    PLANE(2, 1, 6, 25, 8, 18);
    PLANE(3, 27, 36, 10, 15, 56);
    PLANE(4, 62, 55, 39, 41, 2);
    out[0] ^= round_constant(round);
}

void keccak_permute(keccak_state *state) {
    uint64_t other[25];
    for (unsigned round = 0; round < ROUNDS; round += 2) {
        apply_round(other, state->lanes, round);
        apply_round(state->lanes, other, round + 1);
    }
    wipe(other, sizeof other);
}

/* Compilers turn these two into single accesses where the core allows it. */
static inline uint32_t load_half_lane(const uint8_t *in) {
    return in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 | (uint32_t)in[3] << 24;
}

static inline void store_half_lane(uint8_t *out, uint32_t half) {
    out[0] = (uint8_t)half;
    out[1] = (uint8_t)(half >> 8);
    out[2] = (uint8_t)(half >> 16);
    out[3] = (uint8_t)(half >> 24);
}

void keccak_xor_bytes(keccak_state *state, size_t offset, const uint8_t *in, size_t n) {
    for (size_t i = 0; i < n;) {
        const size_t at = offset + i;
        if (at % 8 == 0 && n - i >= 8) {
            state->lanes[at / 8] ^=
                (uint64_t)load_half_lane(in + i + 4) << 32 | load_half_lane(in + i);
            i += 8;
        } else {
            state->lanes[at / 8] ^= (uint64_t)in[i++] << 8 * (at % 8);
        }
    }
}

void keccak_extract_bytes(const keccak_state *state, size_t offset, uint8_t *out, size_t n) {
    for (size_t i = 0; i < n;) {
        const size_t at = offset + i;
        const uint64_t lane = state->lanes[at / 8];
        if (at % 8 == 0 && n - i >= 8) {
            store_half_lane(out + i, (uint32_t)lane);
            store_half_lane(out + i + 4, (uint32_t)(lane >> 32));
            i += 8;
        } else {
            out[i++] = (uint8_t)(lane >> 8 * (at % 8));
        }
    }
}
