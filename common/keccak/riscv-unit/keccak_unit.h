/* Assembly macros for the Keccak unit (rtl/cv32e40p_register_file.sv).
 *
 *   x14 to x31   words 0 to 17 of the state (a4 to a7, s2 to s11, t3 to t6)
 *   f0 to f31    words 18 to 49
 *   the rest     a0 to a3 and t0 to t2 are free, and ra and s0 are saved for use as well */
#ifndef PQMCU_KECCAK_UNIT_H
#define PQMCU_KECCAK_UNIT_H

#include "namespace.h"

// clang-format off
#ifdef __riscv_flen
#error "the Keccak unit takes the f registers, so the compiler must not use them"
#endif

    .option arch, +f

/* Calls `action word, register, load, store` for words `first` to `end` - 1 of the state. */
.macro each_word action, first=0, end=50
    .irp n, 14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        .if \first <= \n - 14 && \n - 14 < \end
            \action (\n-14), x\n, lw, sw
        .endif
    .endr
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        .if \first <= \n + 18 && \n + 18 < \end
            \action (\n+18), f\n, flw, fsw
        .endif
    .endr
.endm

/* Actions for each_word: word i is at a0 + 4 i. */
.macro load_word word, register, load, store
    \load   \register, 4*\word(a0)
.endm

.macro store_word word, register, load, store
    \store  \register, 4*\word(a0)
.endm

/* The core does not know what a round reads and writes, so it cannot wait for it. The first nop
 * lets the last load or store finish, and the second lets the last round reach the registers. */
.macro permute
    .option push
    .option norvc
    nop
    .set round, 0
    .rept 24
        addi    x0, x0, -2047 + 2 * round
        .set round, round + 1
    .endr
    nop
    .option pop
.endm

.macro saved_registers move, locals
    .set offset, \locals
    .irp register, ra, s0, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
        \move   \register, offset(sp)
        .set offset, offset + 4
    .endr
.endm

/* Starts a function that has `locals` bytes, a multiple of 16, at sp. */
.macro unit_function name, locals=0
    .section .text.\name, "ax"
    .global \name
    .type \name, @function
    .balign 4
\name:
    addi    sp, sp, -48 - \locals
    saved_registers sw, \locals
.endm

.macro unit_return locals=0
    saved_registers lw, \locals
    addi    sp, sp, 48 + \locals
    ret
.endm
// clang-format on

#endif
