/* Comparing secrets, in a time that depends only on their length. */
#ifndef PQMCU_COMPARE_H
#define PQMCU_COMPARE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "compiler.h"
#include "secrecy.h"

/* Zero if and only if the bytes are equal. It is as secret as they are. */
static inline uint8_t compare_bytes(const uint8_t *a, const uint8_t *b, size_t length) {
    uint8_t difference = 0;
    for (size_t at = 0; at < length; at++) {
        difference |= a[at] ^ b[at];
    }
    return difference;
}

/* Copies `other` over `bytes` unless the secret `difference` is zero. */
ALWAYS_INLINE void replace_unless_zero(uint8_t *bytes, const uint8_t *other, size_t length,
                                       uint8_t difference) {
    uint8_t mask = (uint8_t)((0u - difference) >> 8);
    OPAQUE(mask);
    for (size_t at = 0; at < length; at++) {
        bytes[at] ^= mask & (bytes[at] ^ other[at]);
    }
}

/* Makes public whether a check of a key found a difference, and nothing else about it. */
static inline bool key_check_failed(uint8_t difference) {
    uint8_t failed = (uint8_t)((difference + 255u) >> 8);
    PUBLIC_VALUE(failed, "whether a key is well-formed and consistent is reported to the caller");
    return failed;
}

#endif
