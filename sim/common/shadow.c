#include "shadow.h"

#include <stddef.h>

#include "fail.h"

enum { PAGE_SIZE = 1 << SHADOW_PAGE_BITS };

uint32_t shadow_read(const shadow *memory, uint32_t address, unsigned width) {
    uint32_t mask = 0;
    for (unsigned k = 0; k < width; k++, address++) {
        const uint8_t *page = memory->pages[address / PAGE_SIZE];
        mask |= page ? (uint32_t)page[address % PAGE_SIZE] << 8 * k : 0;
    }
    return mask;
}

void shadow_write(shadow *memory, uint32_t address, unsigned width, uint32_t mask) {
    for (unsigned k = 0; k < width; k++, address++, mask >>= 8) {
        uint8_t **page = &memory->pages[address / PAGE_SIZE];
        if (!*page) {
            *page = allocate(PAGE_SIZE, 1);
        }
        (*page)[address % PAGE_SIZE] = (uint8_t)mask;
    }
}
