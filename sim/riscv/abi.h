/* Shows the calls, returns and accesses of RV32 code to the check of the conventions. */
#ifndef SIM_RISCV_ABI_H
#define SIM_RISCV_ABI_H

#include "conventions.h"
#include "core.h"

/* The ilp32 calling convention of the RISC-V psABI. It reads a core_state. */
extern const abi ILP32;

/* jal or jalr that links into ra. */
static inline bool is_call(uint32_t bits) {
    return (bits & 0xff7) == 0x0e7;
}

/* The instruction `bits` of `size` bytes at `pc` is done, and `core` issues the next. */
void abi_watch(conventions *k, const core_state *core, uint32_t pc, uint32_t size, uint32_t bits);

#endif
