/* Templates that move coefficients in and out of little-endian bit fields with table lookups. The
 * tables follow from the width, and fold to constants. No byte outside the fields is touched. */
#ifndef PQMCU_DILITHIUM_FIELDS_NEON_H
#define PQMCU_DILITHIUM_FIELDS_NEON_H

#include <arm_neon.h>
#include <string.h>

#include "fields.h"

#define LANES ((int32x4_t){0, 1, 2, 3})
#define BYTE_LANES ((uint8x16_t){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

/* Four fields of up to 24 bits, the first at bit `first` of `bytes`. What lies above each field
 * in its lane is left there. */
ALWAYS_INLINE int32x4_t four_fields(uint8x16_t bytes, int first, int bits) {
    const int32x4_t at = first + LANES * bits;
    const int32x4_t index = (at >> 3) * 0x01010101 + 0x03020100;
    const int32x4_t words = (int32x4_t)vqtbl1q_u8(bytes, (uint8x16_t)index);
    return bits % 8 ? vshlq_s32(words, -(at & 7)) : words;
}

/* Reads `count` fields, in groups that fill 16 to 32 bytes, each before any of it is written. */
ALWAYS_INLINE void unpack(coeff *out, const uint8_t *in, unsigned count, field_format format) {
    const int bits = (int)format.bits, group = bits > 16 ? 8 : bits > 8 ? 16 : 64;
    const int length = group * bits / 8;
    UNROLL(2)
    for (const coeff *end = out + count; out != end; out += group, in += length) {
        const uint8x16_t head = vld1q_u8(in), tail = vld1q_u8(in + length - 16);
        UNROLL(16)
        for (int n = 0; n < group; n += 4) {
            int32x4_t fields = 2 * n < group
                                   ? four_fields(head, n * bits, bits)
                                   : four_fields(tail, n * bits - 8 * (length - 16), bits);
            fields &= (int32_t)field_mask(format.bits);
            vst1q_s32(out + n, format.sign * (fields - format.offset));
        }
    }
}

/* Stores the first `length` of 16 bytes, and more if there is `room`: later stores replace them. */
ALWAYS_INLINE void store_start(uint8_t *out, uint8x16_t bytes, unsigned length, unsigned room) {
    if (room >= 16) {
        vst1q_u8(out, bytes);
    } else {
        memcpy(out, &bytes, length);
    }
}

/* Each byte of output takes bits from at most two fields: those that hold its bit 0 and bit 7. */
ALWAYS_INLINE uint8x16_t bytes_of_field_at(int bit, int bits) {
    uint8x16_t index = {0};
    UNROLL(16)
    for (int byte = 0; byte < 16; byte++) {
        const int field = (8 * byte + bit) / bits;
        index[byte] = (uint8_t)(4 * field + byte - field * bits / 8);
    }
    return index;
}

/* Writes field(x), which is below 2^bits, for each x in `in`; 8 < bits <= 24, and it is even if
 * above 16. `out` may be the start of `in`. */
ALWAYS_INLINE void pack_wide(uint8_t *out, const poly *in, int bits,
                             int32x4_t (*field)(int32x4_t)) {
    const int group = bits > 16 ? 4 : 8, length = group * bits / 8;
    const uint8x16_t first = bytes_of_field_at(0, bits), last = bytes_of_field_at(7, bits);
    UNROLL(64)
    for (int n = 0; n < N; n += group, out += length) {
        uint8x16x2_t shifted;
        UNROLL(2)
        for (int v = 0; v < group / 4; v++) {
            int32x4_t fields = field(vld1q_s32(in->c + n + 4 * v));
            shifted.val[v] = (uint8x16_t)vshlq_s32(fields, (LANES + 4 * v) * bits & 7);
        }
        uint8x16_t bytes =
            group == 4 ? vqtbl1q_u8(shifted.val[0], first) | vqtbl1q_u8(shifted.val[0], last)
                       : vqtbl2q_u8(shifted, first) | vqtbl2q_u8(shifted, last);
        store_start(out, bytes, (unsigned)length, (unsigned)((N - n) * bits / 8));
    }
}

/* The lowest byte of each of 16 lanes. */
ALWAYS_INLINE uint8x16_t narrow(const int32x4_t x[4]) {
    return vuzp1q_u8((uint8x16_t)vuzp1q_u16((uint16x8_t)x[0], (uint16x8_t)x[1]),
                     (uint8x16_t)vuzp1q_u16((uint16x8_t)x[2], (uint16x8_t)x[3]));
}

/* Writes N fields, given one to a byte, for bits < 8. Each step closes the gap between the two
 * halves of a lane. */
ALWAYS_INLINE void pack_narrow(uint8_t *out, const uint8_t fields[N], unsigned bits) {
    const uint8x16_t index =
        BYTE_LANES + ((uint8x16_t)(BYTE_LANES >= (uint8_t)bits) & (uint8_t)(8 - bits));
    UNROLL(16)
    for (unsigned n = 0; n < N; n += 16, out += 2 * bits) {
        uint16x8_t twos = (uint16x8_t)vld1q_u8(fields + n);
        twos = vbslq_u16(vdupq_n_u16((uint16_t)field_mask(bits)), twos, twos >> (8 - bits));
        uint32x4_t fours = (uint32x4_t)twos;
        fours = vbslq_u32(vdupq_n_u32(field_mask(2 * bits)), fours, fours >> 2 * (8 - bits));
        uint64x2_t eights = (uint64x2_t)fours;
        eights = vbslq_u64(vdupq_n_u64(field_mask(4 * bits)), eights, eights >> 4 * (8 - bits));
        store_start(out, vqtbl1q_u8((uint8x16_t)eights, index), 2 * bits, (N - n) * bits / 8);
    }
}

#endif
