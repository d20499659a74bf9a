/* Little-endian words in arrays of bytes. */
#ifndef PQMCU_BYTES_H
#define PQMCU_BYTES_H

#include <stdint.h>

#include "compiler.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "every supported core is little-endian");

/* For bytes that are known to lie on a word boundary. */
typedef uint32_t aligned32 __attribute__((may_alias));

/* At any address. Each is one instruction on a core with unaligned access. */
typedef uint16_t unaligned16 __attribute__((aligned(1), may_alias));
typedef uint32_t unaligned32 __attribute__((aligned(1), may_alias));

ALWAYS_INLINE uint16_t load16(const uint8_t *in) {
    return *(const unaligned16 *)in;
}

ALWAYS_INLINE uint32_t load24(const uint8_t *in) {
    return load16(in) | (uint32_t)in[2] << 16;
}

ALWAYS_INLINE uint32_t load32(const uint8_t *in) {
    return *(const unaligned32 *)in;
}

ALWAYS_INLINE void store16(uint8_t *out, uint16_t value) {
    *(unaligned16 *)out = value;
}

ALWAYS_INLINE void store24(uint8_t *out, uint32_t value) {
    store16(out, (uint16_t)value);
    out[2] = (uint8_t)(value >> 16);
}

ALWAYS_INLINE void store32(uint8_t *out, uint32_t value) {
    *(unaligned32 *)out = value;
}

#endif
