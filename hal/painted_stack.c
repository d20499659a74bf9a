/* Measures a stack that grows downwards, to the nearest int. */
#include "hal.h"
#include "secrecy.h"

#define PAINT ((unsigned)0xc5a3e79bUL)

void hal_stack_paint(void) {
    /* Volatile, or the loop may become a call whose own frame it would paint over. */
    volatile unsigned *word = (volatile unsigned *)hal_stack_limit();
    const unsigned *last = (const unsigned *)hal_stack_pointer() - 1;
    while (word <= last) {
        *word++ = PAINT;
    }
}

const uint8_t *hal_stack_deepest(void) {
    const unsigned *word = (const unsigned *)hal_stack_limit();
    PUBLIC_BYTES(word, (uintptr_t)hal_stack_pointer() - (uintptr_t)word, "the call is over");
    while (*word == PAINT) {
        word++;
    }
    return (const uint8_t *)word;
}
