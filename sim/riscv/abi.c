#include "abi.h"

static void read_kept(const void *core, uint32_t values[]) {
    static const uint8_t numbers[] = {2, 3, 4, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27};
    for (unsigned n = 0; n < sizeof numbers; n++) {
        values[n] = ((const core_state *)core)->registers[numbers[n]];
    }
}

const abi ILP32 = {
    .kept = 15,
    .names = {"sp", "gp", "tp", "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10",
              "s11"},
    .read = read_kept,
    .on_entry = 0,
    .zero_bits = 15,
};

static void watch_access(conventions *k, const core_state *core) {
    const uint32_t bits = core->instruction, opcode = bits & 0x7f;
    const bool storing = opcode == STORE || opcode == STORE_FP;
    if (storing || opcode == LOAD || opcode == LOAD_FP) {
        uint32_t offset = (uint32_t)((int32_t)bits >> 20);
        offset = storing ? (offset & ~31u) + (bits >> 7 & 31) : offset;
        conventions_access(k, core->pc, core->registers[bits >> 15 & 31] + offset,
                           storing ? 1u << (bits >> 12 & 3) : 0, core->registers[REGISTER_SP]);
    }
}

void abi_watch(conventions *k, const core_state *core, uint32_t pc, uint32_t size, uint32_t bits) {
    if (is_call(bits)) {
        conventions_call(k, pc, core->pc, pc + size, 0);
    } else if ((bits & 0x7f) == JALR) {
        conventions_jump(k, pc, core->pc);
    }
    watch_access(k, core);
}
