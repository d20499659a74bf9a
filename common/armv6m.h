/* Function frames for Armv6-M assembly. */
#ifndef PQMCU_ARMV6M_H
#define PQMCU_ARMV6M_H

#include "namespace.h"

/* clang-format off */
    .syntax unified
    .thumb

/* Opens a function in a section of its own. Another may replace one whose binding is weak. */
.macro entry name, binding=global
    .section .text.\name, "ax", %progbits
    .balign 4
    .\binding \name
    .type \name, %function
\name:
.endm

/* Closes one, with its literals. */
.macro end_entry name
    .ltorg
    .size \name, . - \name
.endm

/* Opens a function that may use every register. It takes 36 bytes of stack, and keeps r0-r3. */
.macro function name, binding=global
    entry \name, \binding
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    mov     r6, r10
    mov     r7, r11
    push    {r4-r7}
.endm

.macro end_function name
    pop     {r4-r7}
    mov     r8, r4
    mov     r9, r5
    mov     r10, r6
    mov     r11, r7
    pop     {r4-r7, pc}
    end_entry \name
.endm

#endif
