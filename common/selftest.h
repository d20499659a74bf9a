/* A self-test keeps only short digests of its known answers. */
#ifndef PQMCU_SELFTEST_H
#define PQMCU_SELFTEST_H

#include <stdbool.h>

#include "compiler.h"
#include "shake.h"

#define SELFTEST_DIGEST_BYTES 16

/* Whether SHAKE256 of the bytes starts with `answer`. */
NEVER_INLINE static bool hashes_to(const IN_FLASH uint8_t *answer, const uint8_t *bytes,
                                   size_t length) {
    uint8_t digest[SELFTEST_DIGEST_BYTES], difference = 0;
    shake256(digest, sizeof digest, bytes, length);
    UNROLL(1)
    for (size_t at = 0; at < sizeof digest; at++) {
        difference |= digest[at] ^ answer[at];
    }
    return difference == 0;
}

#endif
