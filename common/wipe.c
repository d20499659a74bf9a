#include "wipe.h"

#include <stdint.h>

#include "compiler.h"
#include "libc.h"

#ifndef STACK_WIPE_BYTES
#define STACK_WIPE_BYTES 1280
#endif
OPTION(STACK_WIPE_BYTES, STACK_WIPE_BYTES >= 16 && STACK_WIPE_BYTES <= 1048576, "16 to 1048576");

/* Armv6-M lowers sp by at most 508 bytes at once. For up to seven words more, gcc -Os pushes
 * registers instead, which may hold secrets and land where nothing erases them. */
#if defined(__ARM_ARCH_ISA_THUMB) && __ARM_ARCH_ISA_THUMB == 1 && STACK_WIPE_BYTES >= 508 &&       \
    STACK_WIPE_BYTES < 508 + 7 * 4
#define AREA_BYTES (508 + 7 * 4)
#else
#define AREA_BYTES STACK_WIPE_BYTES
#endif

REPLACEABLE void wipe(void *bytes, size_t length) {
    memset(bytes, 0, length);
    __asm__ volatile("" : : "r"(bytes) : "memory");
}

/* A leaf, so that nothing but the erased area counts towards the depth of the stack. */
REPLACEABLE void wipe_stack_area(void) {
    volatile uintptr_t area[AREA_BYTES / sizeof(uintptr_t)];
    UNROLL(8)
    for (size_t i = 0; i < sizeof area / sizeof area[0]; i++) {
        area[i] = 0;
    }
}
