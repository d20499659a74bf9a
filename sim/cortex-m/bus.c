#include "bus.h"

#include "peripherals.h"
#include "system.h"

static bool is_system(uint32_t address) {
    return address >> 20 == 0xe00;
}

/* The APB and AHB buses of every chip. */
static bool is_peripheral(uint32_t address) {
    return address >> 20 == 0x400 || address >> 20 == 0x480 || address >> 20 == 0x500;
}

uint32_t bus_read_beyond_ram(cpu *c, uint32_t address, unsigned width) {
    if (in_flash(c, address, width)) {
        return little_endian(c->flash + flash_offset(address), width);
    }
    uint32_t offset = ram_offset(c, address, width);
    if (offset != NOT_RAM) {
        return little_endian(c->ram + offset, width);
    }
    if (address % width || !(is_system(address) || is_peripheral(address))) {
        cpu_fault(c, "bus fault: read of 0x%08x", address);
    }
    uint32_t word = (is_system(address) ? system_read : peripheral_read)(c, address & ~3u);
    return word >> 8 * (address & 3) & low_mask(8 * width);
}

void bus_write_beyond_ram(cpu *c, uint32_t address, unsigned width, uint32_t value) {
    uint32_t offset = ram_offset(c, address, width);
    if (offset != NOT_RAM) {
        put_little_endian(c->ram + offset, width, value);
        return;
    }
    if (conventions_set_guards(c->conventions, address, width, value)) {
        return;
    }
    if (address % width || !(is_system(address) || is_peripheral(address))) {
        check_stack(c); /* a push off the bottom of RAM */
        cpu_fault(c, "bus fault: write to 0x%08x", address);
    }
    uint32_t aligned = address & ~3u, lanes = low_mask(8 * width) << 8 * (address & 3);
    uint32_t others = width == 4 ? 0 : *plain_register(c, aligned) & ~lanes;
    (is_system(address) ? system_write : peripheral_write)(
        c, aligned, others | (value << 8 * (address & 3) & lanes));
}
