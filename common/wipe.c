#include "wipe.h"

#include <stdint.h>

#include "compiler.h"
#include "libc.h"

#ifndef STACK_WIPE_BYTES
#define STACK_WIPE_BYTES 1280
#endif
OPTION(STACK_WIPE_BYTES, STACK_WIPE_BYTES >= 16 && STACK_WIPE_BYTES <= 1048576, "16 to 1048576");

REPLACEABLE void wipe(void *bytes, size_t length) {
    memset(bytes, 0, length);
    __asm__ volatile("" : : "r"(bytes) : "memory");
}

/* A leaf, so that nothing but the erased area counts towards the depth of the stack. */
REPLACEABLE void wipe_stack_area(void) {
    volatile uintptr_t area[STACK_WIPE_BYTES / sizeof(uintptr_t)];
    UNROLL(8)
    for (size_t i = 0; i < sizeof area / sizeof area[0]; i++) {
        area[i] = 0;
    }
}
