#include "abi.h"

#include <string.h>

#include "fpu.h"

static void read_kept(const void *core, uint32_t values[]) {
    const cpu *c = core;
    values[0] = c->r[SP];
    memcpy(values + 1, c->r + 4, 8 * sizeof *values);
    memcpy(values + 9, c->s + 16, 16 * sizeof *values);
    values[25] = c->fpscr & FPSCR_MODES;
}

const abi AAPCS = {
    .kept = 26,
    .names = {"sp",  "r4",  "r5",  "r6",  "r7",  "r8",  "r9",  "r10",  "r11",
              "s16", "s17", "s18", "s19", "s20", "s21", "s22", "s23",  "s24",
              "s25", "s26", "s27", "s28", "s29", "s30", "s31", "fpscr"},
    .read = read_kept,
    .on_entry = 0,
    .zero_bits = 7,
};

static unsigned bytes_stored(const instruction *i) {
    switch (i->op) {
    case OP_STORE_WORD: return 4;
    case OP_STORE_DUAL: return 8;
    case OP_STORE_NARROW:
    case OP_STORE_EXCLUSIVE: return i->width;
    case OP_STORE_MULTIPLE:
    case OP_STORE_FLOAT: return 4u * i->width;
    default: return 0;
    }
}

void abi_watch_further(cpu *c, const instruction *i, uint32_t address, uint32_t sp, uint32_t next) {
    if (i->op <= OP_TABLE_BRANCH) {
        conventions_access(c->conventions, c->pc, address, bytes_stored(i),
                           sp < c->r[SP] ? sp : c->r[SP]);
    }
    if (is_call(i)) {
        conventions_call(c->conventions, c->pc, next, c->pc + i->footprint.size, 0);
    } else if (i->op == OP_JUMP || i->op == OP_EXCHANGE || i->op == OP_LOAD_PC ||
               (i->op == OP_LOAD_MULTIPLE && bit(i->keep, PC))) {
        conventions_jump(c->conventions, c->pc, next);
    }
}
