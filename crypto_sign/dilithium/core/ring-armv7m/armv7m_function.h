/* Function frames and constants for the Armv7-M rings. Instructions that have a 16-bit form are
 * written with .w, so that every one of them is word-aligned. */
#ifndef PQMCU_DILITHIUM_ARMV7M_FUNCTION_H
#define PQMCU_DILITHIUM_ARMV7M_FUNCTION_H

#include "params.h"

/* clang-format off */
#define Q_INVERSE 58728449 /* q^-1 modulo 2^32 */

    .syntax unified
    .thumb

/* Opens a function in a section of its own. */
.macro entry name
    .section .text.\name, "ax", %progbits
    .balign 4
    .global \name
    .type \name, %function
\name:
.endm

/* Opens a function that may use every register. */
.macro function name
    entry \name
    push.w  {r4-r11, lr}
.endm

.macro end_function name
    pop.w   {r4-r11, pc}
    .size \name, . - \name
.endm

.macro constant register, value
    movw    \register, #(\value) & 0xffff
    movt    \register, #((\value) >> 16) & 0xffff
.endm

#endif
