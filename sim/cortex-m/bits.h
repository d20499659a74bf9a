/* Bit fields, shifts and saturation, as the Armv7-M manual defines them. */
#ifndef SIM_BITS_H
#define SIM_BITS_H

#include <stdbool.h>
#include <stdint.h>

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define INLINE static inline __attribute__((always_inline))

/* The lowest `width` bits set, for widths from 0 to 32. */
INLINE uint32_t low_mask(unsigned width) {
    return (uint32_t)((UINT64_C(1) << width) - 1);
}

INLINE uint32_t bits(uint32_t x, unsigned high, unsigned low) {
    return x >> low & low_mask(high - low + 1);
}

INLINE bool bit(uint32_t x, unsigned position) {
    return x >> position & 1;
}

INLINE int32_t sign_extend(uint32_t x, unsigned width) {
    return (int32_t)(x << (32 - width)) >> (32 - width);
}

INLINE uint32_t sign_mask(uint32_t x) {
    return 0 - (x >> 31);
}

INLINE uint32_t rotate_right(uint32_t x, unsigned n) {
    return x >> (n & 31) | x << (-n & 31);
}

INLINE unsigned leading_zeros(uint32_t x) {
    return x ? (unsigned)__builtin_clz(x) : 32;
}

/* The first four are numbered as in the encodings. */
typedef enum { LSL, LSR, ASR, ROR, RRX } shift_kind;

/* Any amount is allowed. `carry` is the carry flag before and after. */
INLINE uint32_t shift_with_carry(uint32_t x, shift_kind kind, unsigned amount, bool *carry) {
    if (amount == 0) {
        return x;
    }
    unsigned capped = amount < 33 ? amount : 33;
    uint64_t wide; /* the result, and below it the bits shifted out */
    switch (kind) {
    case LSL:
        wide = (uint64_t)x << capped;
        *carry = wide >> 32 & 1;
        return (uint32_t)wide;
    case LSR: wide = (uint64_t)x << 32 >> capped; break;
    case ASR: wide = (uint64_t)((int64_t)((uint64_t)x << 32) >> capped); break;
    case ROR: wide = rotate_right(x, amount) * UINT64_C(0x100000001); break;
    default: wide = (uint64_t)*carry << 63 | (uint64_t)x << 31; break;
    }
    *carry = wide >> 31 & 1;
    return (uint32_t)(wide >> 32);
}

/* Clamps to `width` bits, signed or not, and sets `*clamped` if that changed the value. */
INLINE uint32_t saturate(int64_t x, unsigned width, bool is_signed, bool *clamped) {
    int64_t most = low_mask(width - is_signed), least = is_signed ? -most - 1 : 0;
    int64_t result = x < least ? least : x > most ? most : x;
    *clamped |= result != x;
    return (uint32_t)result;
}

#endif
