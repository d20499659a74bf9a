/* Erasing secrets in a way that the optimiser cannot drop. */
#ifndef PQMCU_WIPE_H
#define PQMCU_WIPE_H

#include <stddef.h>

#include "namespace.h"

#define wipe PQMCU_NAME(wipe)
void wipe(void *bytes, size_t length);

/* Erases the STACK_WIPE_BYTES (a manifest option) below the caller's frame: the small buffers and
 * spilled registers that its callees left there. A function with a secret buffer too large for
 * that depth wipes the buffer itself. */
#define wipe_stack()                                                                               \
    do {                                                                                           \
        wipe_stack_area();                                                                         \
        __asm__ volatile(""); /* a tail call would start from above the caller's frame */          \
    } while (0)

#define wipe_stack_area PQMCU_NAME(wipe_stack_area)
void wipe_stack_area(void);

#endif
