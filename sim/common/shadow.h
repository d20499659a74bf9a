/* For each byte of a 32-bit address space, which of its bits are secret, and who made them so. */
#ifndef SIM_SHADOW_H
#define SIM_SHADOW_H

#include <stdint.h>

enum { SHADOW_PAGE_SIZE = 1 << 16, SHADOW_PAGES = 1 << 16 };

typedef struct {
    uint8_t masks[SHADOW_PAGE_SIZE];
    uint32_t writers[SHADOW_PAGE_SIZE];
} shadow_page;

/* All zeros is a memory with no secrets. */
typedef struct {
    shadow_page *pages[SHADOW_PAGES];
    uint32_t writer; /* kept with each byte that is written: an instruction's address, or 0 */
} shadow;

/* Little-endian masks of 1 to 4 bytes. */
uint32_t shadow_read(const shadow *memory, uint32_t address, unsigned width);
void shadow_write(shadow *memory, uint32_t address, unsigned width, uint32_t mask);

#endif
