/* void row_add_products(uint8_t *row, const coeff *a, const coeff *b, unsigned count)
 *
 * Four coefficients of the row fill three words. In: -q / 2 - 1 < a < 2^22, and b from the `fast`
 * ring's NTT. The row stays within what `shorten` gives, which fits 24 bits with a sign.
 *
 * r0 row    r1 a    r2 b    r3 the end of a    r4-r6 the row's words    r7-r10 two pairs of factors
 * r11 -q^-1 modulo 2^32    t scratch    lr q */
#include "armv7m.h"
#include "params.h"

t       .req r12

#include "fast_arithmetic.h"

.macro load_factors at
    ldr.w   r7, [r1, #\at]
    ldr.w   r8, [r2, #\at]
    ldr.w   r9, [r1, #\at + 4]
    ldr.w   r10, [r2, #\at + 4]
.endm

function PQMCU_NAME(row_add_products)
    add.w   r3, r1, r3, lsl #2
    constant r11, -Q_INVERSE
    constant lr, Q
1:  ldr.w   r4, [r0]
    ldr.w   r5, [r0, #4]
    ldr.w   r6, [r0, #8]
    load_factors 0
    product r7, r8, r11
    sbfx    t, r4, #0, #24
    add.w   r8, r8, t
    product r9, r10, r11
    sxth.w  t, r5
    add.w   r10, r10, r4, lsr #24
    add.w   r10, r10, t, lsl #8
    shorten r4, r8
    shorten r10, r10
    bfi     r4, r10, #24, #8
    lsr.w   t, r10, #8
    bfi     r5, t, #0, #16

    load_factors 8
    str.w   r4, [r0]
    product r7, r8, r11
    sxtb.w  t, r6
    add.w   r8, r8, r5, lsr #16
    add.w   r8, r8, t, lsl #16
    product r9, r10, r11
    add.w   r10, r10, r6, asr #8
    shorten r8, r8
    shorten r10, r10
    bfi     r5, r8, #16, #16
    lsr.w   r6, r8, #16
    bfi     r6, r10, #8, #24
    str.w   r6, [r0, #8]
    str.w   r5, [r0, #4]
    add.w   r0, r0, #12
    add.w   r1, r1, #16
    add.w   r2, r2, #16
    cmp.w   r1, r3
    bne.w   1b
end_function PQMCU_NAME(row_add_products)
