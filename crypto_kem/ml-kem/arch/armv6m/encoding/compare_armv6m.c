#include "bytes.h"
#include "encode.h"
#include "ring.h"

_Static_assert(RING_INTT_BOUND <= (Q + 1) / 2 + 1, "this compress_u takes only centred values");

/* By words, if the ciphertext lies on a word boundary. */
uint8_t ciphertext_difference(const uint8_t *again, const uint8_t *ct, size_t length) {
    uint32_t difference = 0;
    if ((uintptr_t)ct % sizeof(aligned32)) {
        for (size_t at = 0; at < length; at++) {
            difference |= again[at] ^ ct[at];
            OPAQUE(difference); /* or GCC adds a loop for aligned words, which never runs */
        }
        return (uint8_t)difference;
    }
    const aligned32 *a = (const aligned32 *)again, *b = (const aligned32 *)ct;
    for (const aligned32 *const end = a + length / sizeof *a; a != end; a += 2, b += 2) {
        difference |= (a[0] ^ b[0]) | (a[1] ^ b[1]);
    }
    difference |= difference >> 16;
    return (uint8_t)(difference | difference >> 8);
}
