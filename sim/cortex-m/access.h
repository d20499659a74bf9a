/* Loads and stores. Each returns its cycles. */
#ifndef SIM_ACCESS_H
#define SIM_ACCESS_H

#include "bus.h"
#include "timing.h"

INLINE void require_alignment(cpu *c, uint32_t address, unsigned width) {
    if (UNLIKELY(address & (width - 1))) {
        cpu_fault(c, "usage fault: unaligned access to 0x%08x", address);
    }
}

/* The address of an access that may be unaligned, with the base register updated. */
INLINE uint32_t begin_access(cpu *c, const instruction *i, unsigned width) {
    uint32_t address = address_of(c, i);
    if (UNLIKELY(address & (width - 1)) && c->ccr & CCR_TRAP_UNALIGNED) {
        require_alignment(c, address, width);
    }
    c->r[i->updated] = c->r[i->n] + (uint32_t)i->step;
    return address;
}

INLINE uint32_t begin_burst(cpu *c, const instruction *i) {
    require_alignment(c, address_of(c, i), 4);
    return begin_access(c, i, 4);
}

INLINE unsigned load(cpu *c, const instruction *i, unsigned width) {
    uint32_t address = begin_access(c, i, width), value = bus_read(c, address, width);
    c->r[i->d] = width < 4 && i->is_signed ? (uint32_t)sign_extend(value, 8 * width) : value;
    return time_load(c, i, address, width);
}

INLINE unsigned store(cpu *c, const instruction *i, unsigned width) {
    uint32_t address = begin_access(c, i, width);
    bus_write(c, address, width, c->r[i->d]);
    return time_store(c, i, address, width);
}

INLINE void transfer(cpu *c, uint32_t address, uint32_t *reg, bool storing) {
    if (storing) {
        bus_write(c, address, 4, *reg);
    } else {
        *reg = bus_read(c, address, 4);
    }
}

INLINE unsigned transfer_dual(cpu *c, const instruction *i, bool storing) {
    uint32_t address = begin_burst(c, i);
    transfer(c, address, &c->r[i->d], storing);
    transfer(c, address + 4, &c->r[i->a], storing);
    return time_burst(c, i, address, 2, storing);
}

INLINE unsigned transfer_multiple(cpu *c, const instruction *i, bool storing) {
    uint32_t base = c->r[i->n], first = begin_burst(c, i), address = first;
    for (uint32_t set = i->keep; set; set &= set - 1, address += 4) {
        unsigned reg = (unsigned)__builtin_ctz(set);
        transfer(c, address, storing && reg == i->n ? &base : &c->r[reg], storing);
    }
    return time_burst(c, i, first, i->width, storing);
}

INLINE unsigned transfer_floats(cpu *c, const instruction *i, bool storing) {
    uint32_t address = begin_burst(c, i);
    for (unsigned k = 0; k < i->width; k++) {
        transfer(c, address + 4 * k, &c->s[i->d + k], storing);
    }
    return time_float_access(c, i, address, storing);
}

static inline unsigned transfer_exclusive(cpu *c, const instruction *i) {
    bool held = c->exclusive;
    require_alignment(c, address_of(c, i), i->width);
    c->exclusive = i->op == OP_LOAD_EXCLUSIVE;
    if (c->exclusive) {
        return load(c, i, i->width);
    }
    unsigned cycles = 1 + (held ? store(c, i, i->width) : 1);
    c->r[i->a] = !held;
    return cycles;
}

#endif
