#include <arm_neon.h>

#include "compiler.h"
#include "wipe.h"

/* As in wipe.c, but with stores that the compiler may pair, of 32 bytes each. */
NEVER_INLINE void wipe_stack_area(void) {
    uint8x16_t area[STACK_WIPE_BYTES / sizeof(uint8x16_t)], zero = {0};
    /* Not knowing the value, the compiler cannot turn the loop into a call of memset. */
    __asm__("" : "+w"(zero));
    UNROLL(16)
    for (size_t i = 0; i < sizeof area / sizeof area[0]; i++) {
        area[i] = zero;
    }
    __asm__ volatile("" : : "r"(area) : "memory");
}
