#include <string.h>

#include "bytes.h"
#include "wipe.h"

enum { RUN = 32 };

/* Signing wipes many kilobytes, and newlib's memset takes two cycles a word. */
void wipe(void *bytes, size_t length) {
    uint8_t *at = bytes;
    for (; (uintptr_t)bytes % 4 == 0 && length >= 4 * RUN; at += 4 * RUN, length -= 4 * RUN) {
        UNROLL(32)
        for (unsigned n = 0; n < RUN; n++) {
            ((volatile aligned32 *)at)[n] = 0;
        }
    }
    memset(at, 0, length);
    __asm__ volatile("" : : "r"(at) : "memory");
}
