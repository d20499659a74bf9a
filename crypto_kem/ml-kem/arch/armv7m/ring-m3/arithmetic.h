/* Arithmetic modulo q for ../ring on the Cortex-M3, with one coefficient in each register. Its long
 * multiplies take a time that depends on the operands, so there are none.
 *
 * r10 NUDGE    r11 q */
#include "plantard.h"

/* clang-format off */
#define PARTS_OF_PAIR 0, 2

/* Turns a fraction into its residue, in the top half. */
.macro residue x
    add     \x, r10, \x, asr #16
    mul     \x, r11, \x
.endm

/* In the transforms: r12 the twiddle. */

.macro transform_constants
    mov     r10, #NUDGE
    movw    r11, #Q
.endm

.macro load_value x, at
    ldrsh   \x, [r0, #\at]
.endm

.macro store_value x, at
    strh    \x, [r0, #\at]
.endm

/* Multiplies x by the twiddle, for `spread`. */
.macro product x
    mul     \x, r12, \x
    residue \x
.endm

/* a and x become a plus and minus the product that was made of x. */
.macro spread a, x
    sub     \x, \a, \x, asr #16
    rsb     \a, \x, \a, lsl #1
.endm

/* Multiplies x by the twiddle. */
.macro scale x
    product \x
    asr     \x, \x, #16
.endm

.macro sum_and_difference a, b
    add     \a, \a, \b
    sub     \b, \a, \b, lsl #1
.endm

/* In the products: r7-r9 and r12 operands, lr floor(2^32 / q). */

.macro product_constants
    transform_constants
    constant lr, ((1 << 32) / Q)
.endm

/* Takes any x. What lr lacks of 2^32 / q happens to be (q + 0.47) / 2^13, so the fraction of x is off
 * by less than 2 in its top 16 bits. */
.macro reduce x, into
    asrs    r7, \x, #13
    mul     \x, lr, \x
    mla     \x, r7, r11, \x
    residue \x
    asrs    \into, \x, #16
.endm

.macro store_previous at
    .if \at
    strh    r6, [r0, #\at - 4]
    .endif
.endm

/* `accumulate` is mla for the first pair of a gamma, and mls for the second. */
.macro pair_product terms, at, gamma_at, accumulate
    ldrsh   r4, [r0, #\at]
    ldrsh   r5, [r0, #\at + 2]
    .irp j, 0, 1, 2, 3
    .if \j < \terms
    ldrh    r7, [r1, #\at + 2 * N * \j]
    ldrh    r8, [r1, #\at + 2 * N * \j + 2]
    ldrsh   r9, [r2, #\at + 2 * N * \j]
    ldrsh   r12, [r2, #\at + 2 * N * \j + 2]
    .if \j == 0
    store_previous \at
    mul     r6, r8, r12
    .else
    mla     r6, r8, r12, r6
    .endif
    mla     r4, r7, r9, r4
    mla     r5, r7, r12, r5
    mla     r5, r8, r9, r5
    .endif
    .endr
    reduce  r5, r5
    ldrsh   r8, [r3, #\gamma_at]
    strh    r5, [r0, #\at + 2]
    /* 2^20 = -59 mod q. That leaves |r6| < 2^20 + 2^14, and then |r4| < 2^31. */
    asrs    r7, r6, #20
    ubfx    r6, r6, #0, #20
    movs    r5, #59
    mls     r6, r7, r5, r6
    \accumulate r4, r6, r8, r4
    reduce  r4, r6
.endm
