/* The Verilated model of bench.sv, for C. */
#ifndef SIM_RISCV_CORE_H
#define SIM_RISCV_CORE_H

#include <stdbool.h>
#include <stdint.h>

enum { REGISTER_SP = 2, FIRST_F_REGISTER = 32, REGISTERS = 64 };

/* Opcodes. */
enum {
    LOAD = 0x03,
    LOAD_FP = 0x07,
    OP_IMM = 0x13,
    AUIPC = 0x17,
    STORE = 0x23,
    STORE_FP = 0x27,
    OP = 0x33,
    LUI = 0x37,
    BRANCH = 0x63,
    JALR = 0x67,
    JAL = 0x6f,
    SYSTEM = 0x73,
};

/* The outputs of bench.sv. */
typedef struct {
    uint32_t pc, instruction, cause;
    bool issues, compressed, traps;
    /* As the decoder sees them, with this cycle's results. Rounds of Keccak are left out. */
    uint32_t registers[REGISTERS];
} core_state;

/* Runs one cycle. */
void core_tick(core_state *state);

#endif
