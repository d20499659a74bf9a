/* Templates that move coefficients in and out of little-endian bit fields, a word at a time. They
 * work in groups that fill whole words, so every shift is a constant once a group is unrolled. */
#ifndef PQMCU_DILITHIUM_FIELDS_H
#define PQMCU_DILITHIUM_FIELDS_H

#include "bytes.h"
#include "ring.h"

/* A coefficient x and its field f are related by f = offset + sign x. */
typedef struct {
    unsigned bits;
    int32_t offset;
    int32_t sign;
} field_format;

#define SMALL_FIELD ((field_format){SMALL_BITS, ETA, -1})
#define T0_FIELD ((field_format){T0_BITS, INT32_C(1) << (D - 1), -1})
#define T1_FIELD ((field_format){T1_BITS, 0, 1})
#define Z_FIELD ((field_format){Z_BITS, GAMMA1, -1})

ALWAYS_INLINE unsigned field_group(unsigned bits) {
    return bits % 2 ? 32 : 16;
}

ALWAYS_INLINE uint32_t field_mask(unsigned bits) {
    return (UINT32_C(1) << bits) - 1;
}

/* Eight fields of s1 or s2. */
ALWAYS_INLINE uint32_t load_small_fields(const uint8_t *in) {
    return SMALL_BITS == 3 ? load24(in) : load32(in);
}

/* Reads `count` fields. No coefficient is written before its whole field has been read. */
ALWAYS_INLINE void fields_read(coeff *out, const uint8_t *in, unsigned count, field_format format) {
    const unsigned bits = format.bits;
    for (const coeff *end = out + count; out != end; out += field_group(bits)) {
        uint32_t word = 0;
        unsigned held = 0;
        UNROLL(32)
        for (unsigned n = 0; n < field_group(bits); n++) {
            uint32_t field = word;
            if (held >= bits) {
                word >>= bits;
                held -= bits;
            } else {
                word = load32(in);
                in += 4;
                field |= word << held;
                word >>= bits - held;
                held += 32 - bits;
            }
            out[n] = (coeff)(format.sign * ((int32_t)(field & field_mask(bits)) - format.offset));
        }
    }
}

/* Writes field(x), which is below 2^bits, for each x in `in`. No word is written before all of its
 * coefficients have been read. */
ALWAYS_INLINE void fields_write(uint8_t *out, const poly *in, unsigned bits,
                                uint32_t (*field)(int32_t)) {
    for (const coeff *x = in->c; x != in->c + N; x += field_group(bits)) {
        uint32_t word = 0;
        unsigned held = 0;
        UNROLL(32)
        for (unsigned n = 0; n < field_group(bits); n++) {
            uint32_t value = field(x[n]);
            word |= value << held;
            held += bits;
            if (held >= 32) {
                store32(out, word);
                out += 4;
                held -= 32;
                word = held ? value >> (bits - held) : 0;
            }
        }
    }
}

#endif
