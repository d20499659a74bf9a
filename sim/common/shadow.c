#include "shadow.h"

#include "fail.h"

uint32_t shadow_read(const shadow *memory, uint32_t address, unsigned width) {
    uint32_t mask = 0;
    for (unsigned k = 0; k < width; k++, address++) {
        const shadow_page *page = memory->pages[address / SHADOW_PAGE_SIZE];
        mask |= page ? (uint32_t)page->masks[address % SHADOW_PAGE_SIZE] << 8 * k : 0;
    }
    return mask;
}

void shadow_write(shadow *memory, uint32_t address, unsigned width, uint32_t mask) {
    for (unsigned k = 0; k < width; k++, address++, mask >>= 8) {
        shadow_page **page = &memory->pages[address / SHADOW_PAGE_SIZE];
        if (!*page) {
            *page = allocate(1, sizeof(shadow_page));
        }
        (*page)->masks[address % SHADOW_PAGE_SIZE] = (uint8_t)mask;
        (*page)->writers[address % SHADOW_PAGE_SIZE] = memory->writer;
    }
}
