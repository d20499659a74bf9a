/* The Verilated model of bench.sv, for C. */
#ifndef SIM_RISCV_CORE_H
#define SIM_RISCV_CORE_H

#include <stdbool.h>
#include <stdint.h>

/* The outputs of bench.sv. */
typedef struct {
    uint32_t pc, instruction, sp, cause;
    bool issues, compressed, traps;
} core_state;

/* Runs one cycle. */
void core_tick(core_state *state);

#endif
