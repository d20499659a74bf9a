/* For each byte of a 32-bit address space, which of its bits are secret. */
#ifndef SIM_SHADOW_H
#define SIM_SHADOW_H

#include <stdint.h>

enum { SHADOW_PAGE_BITS = 16, SHADOW_PAGES = 1 << (32 - SHADOW_PAGE_BITS) };

/* All zeros is a memory with no secrets. */
typedef struct {
    uint8_t *pages[SHADOW_PAGES];
} shadow;

/* Little-endian masks of 1 to 4 bytes. */
uint32_t shadow_read(const shadow *memory, uint32_t address, unsigned width);
void shadow_write(shadow *memory, uint32_t address, unsigned width, uint32_t mask);

#endif
