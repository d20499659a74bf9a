/* Arithmetic modulo q for ../ring on the Cortex-M4, with a pair of coefficients in each register.
 *
 * r10 q in its top half and NUDGE in its low one, in the transforms */
#include "plantard.h"

/* clang-format off */
#define PARTS_OF_PAIR 0

/* In the transforms: r11 a product, r12 the twiddle. */

.macro transform_constants
    constant r10, (Q << 16 | NUDGE)
.endm

.macro load_value x, at
    ldr     \x, [r0, #\at]
.endm

.macro store_value x, at
    str     \x, [r0, #\at]
.endm

/* Multiplies x by the twiddle, for `spread`. */
.macro product x, into=r11
    smlawt  r11, r12, \x, r10
    smlawb  \x, r12, \x, r10
    smulbt  r11, r11, r10
    smulbt  \x, \x, r10
    pkhtb   \into, r11, \x, asr #16
.endm

/* a and x become a plus and minus the product that was made of x. */
.macro spread a, x
    ssub16  \x, \a, r11
    sadd16  \a, \a, r11
.endm

/* Multiplies x by the twiddle. */
.macro scale x
    product \x, \x
.endm

.macro sum_and_difference a, b
    mov     r11, \b
    spread  \a, \b
.endm

/* In the products: r7-r10 operands, r11 gamma, r12 q, lr round(2^32 / q). */

.macro product_constants
    movw    r12, #Q
    constant lr, (((1 << 32) + Q / 2) / Q)
.endm

/* lr is 0.41 too small, so for |x| < 2^29 the quotient is off by less than 0.5 + 0.05. */
.macro reduce x
    smmulr  r7, \x, lr
    mls     \x, r7, r12, \x
.endm

.macro load_term j, terms, at, a, b
    .if \j < \terms
    ldr     \a, [r1, #\at + 2 * N * \j]
    ldr     \b, [r2, #\at + 2 * N * \j]
    .endif
.endm

.macro store_previous at
    .if \at
    str     r6, [r0, #\at - 4]
    .endif
.endm

.macro add_term j, terms, a, b
    .if \j < \terms
    smlabb  r4, \a, \b, r4
    smladx  r5, \a, \b, r5
    .if \j == 0
    smultt  r6, \a, \b
    .else
    smlatt  r6, \a, \b, r6
    .endif
    .endif
.endm

/* `accumulate` is mla for the first pair of a gamma, and mls for the second. */
.macro pair_product terms, at, gamma_at, accumulate
    ldrsh   r4, [r0, #\at]
    ldrsh   r5, [r0, #\at + 2]
    .ifc \accumulate, mla
    ldrsh   r11, [r3, #\gamma_at]
    .endif
    load_term 0, \terms, \at, r7, r8
    load_term 1, \terms, \at, r9, r10
    store_previous \at
    add_term 0, \terms, r7, r8
    add_term 1, \terms, r9, r10
    load_term 2, \terms, \at, r7, r8
    load_term 3, \terms, \at, r9, r10
    add_term 2, \terms, r7, r8
    add_term 3, \terms, r9, r10
    reduce  r6
    \accumulate r4, r6, r11, r4
    reduce  r4
    reduce  r5
    pkhbt   r6, r4, r5, lsl #16
.endm
