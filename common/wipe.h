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
#define wipe_stack PQMCU_NAME(wipe_stack)
void wipe_stack(void);

#endif
