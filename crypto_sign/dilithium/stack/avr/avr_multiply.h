/* The multiplications of Table 6 in "Barrett Multiplication for Dilithium on Embedded Devices"
 * (Hwang, Kim and Seo), as AVR macros. None takes a time that depends on its operands.
 *
 * An operand is the number of its first register, and is even. Signed multiplies reach only r16 to
 * r23, so the two modular multiplications have a fixed plan:
 *
 *   r16 to r19  a                    r2 to r5    Barrett's b; Montgomery's low product
 *   r20 to r23  the other operand    r6 to r9    the result
 *   r24, r25    constants            r10 to r13  scratch
 *   r14         zero */
#ifndef PQMCU_DILITHIUM_AVR_MULTIPLY_H
#define PQMCU_DILITHIUM_AVR_MULTIPLY_H

#include "avr.h"
#include "params.h"

#define LOW 2
#define RESULT 6
#define SCRATCH 10
#define zero 14
#define FIRST 16
#define SECOND 20
#define constant 24

// clang-format off
/* Applies an instruction, and then its form with carry, to four bytes. */
.macro quad first, rest, a, b
    \first \a, \b
    .irp byte, 1, 2, 3
        \rest \a + \byte, \b + \byte
    .endr
.endm

.macro copy_quad to, from
    movw \to, \from
    movw \to + 2, \from + 2
.endm

/* Adds r1:r0 to the `bytes` registers from c up. */
.macro add_product c, bytes
    add \c, r0
    .if \bytes > 1
        adc \c + 1, r1
    .endif
    .if \bytes > 2
        adc \c + 2, zero
    .endif
.endm

/* Adds a b, for bytes a and b, at byte `at` of the word c. */
.macro add_unsigned c, at, a, b
    mul \a, \b
    add_product (\c + \at), (4 - \at)
.endm

/* The same at byte 1, for a signed a. */
.macro add_signed c, a, b
    mulsu \a, \b
    sbc \c + 3, zero
    add_product (\c + 1), 3
.endm

/* c = a b for 16-bit a and b, with `top` multiplying their upper bytes. */
.macro outer_products top, c, a, b
    \top \a + 1, \b + 1
    movw \c + 2, r0
    mul \a, \b
    movw \c, r0
.endm

.macro mul_16x16_32 c, a, b
    outer_products mul, \c, \a, \b
    add_unsigned \c, 1, (\a + 1), \b
    add_unsigned \c, 1, (\b + 1), \a
.endm

/* Only a is signed. */
.macro mulsu_16x16_32 c, a, b
    outer_products mulsu, \c, \a, \b
    add_signed \c, (\a + 1), \b
    add_unsigned \c, 1, (\b + 1), \a
.endm

.macro muls_16x16_32 c, a, b
    outer_products muls, \c, \a, \b
    add_signed \c, (\a + 1), \b
    add_signed \c, (\b + 1), \a
.endm

/* Adds the low word of a times the byte b, moved up by `at` bytes. */
.macro add_low_row c, at, a, b
    .irp byte, 0, 1, 2
        .if \at + \byte < 4
            add_unsigned \c, (\at + \byte), (\a + \byte), \b
        .endif
    .endr
.endm

.macro muls32x32_lo32 c, a, b
    mul \a, \b
    movw \c, r0
    mul \a + 2, \b
    movw \c + 2, r0
    add_unsigned \c, 1, (\a + 1), \b
    add_unsigned \c, 3, (\a + 3), \b
    .irp at, 1, 2, 3
        add_low_row \c, \at, \a, (\b + \at)
    .endr
.endm

/* The low word of a times a constant whose lowest byte is 1 (Algorithm 8). */
.macro times_constant c, a, value
    copy_quad \c, \a
    .irp at, 1, 2, 3
        .if \value >> (8 * \at)
            ldi constant, lo8(\value >> (8 * \at))
            add_low_row \c, \at, \a, constant
        .endif
    .endr
.endm

.macro muls32xQ_lo32 c, a
    times_constant \c, \a, Q
.endm

.macro muls32xQinv_lo32 c, a
    times_constant \c, \a, Q_INVERSE
.endm

/* SCRATCH = the upper half of a times the lower half of b, and r0 = its sign. */
.macro cross_product a, b
    mulsu_16x16_32 SCRATCH, (\a + 2), \b
    mov r0, SCRATCH + 3
    lsl r0
    sbc r0, r0
.endm

.macro add_upper_half first, c
    \first \c, SCRATCH + 2
    adc \c + 1, SCRATCH + 3
    adc \c + 2, r0
    adc \c + 3, r0
.endm

/* Adds a cross product to a long product c, or only its upper half to a high product c. */
.macro add_cross c, a, b
    cross_product \a, \b
    add \c + 2, SCRATCH
    adc \c + 3, SCRATCH + 1
    add_upper_half adc, (\c + 4)
.endm

.macro add_cross_high c, a, b
    cross_product \a, \b
    add_upper_half add, \c
.endm

/* All eight bytes from c up. */
.macro muls32x32_64 c, a, b
    mul_16x16_32 \c, \a, \b
    muls_16x16_32 (\c + 4), (\a + 2), (\b + 2)
    add_cross \c, \a, \b
    add_cross \c, \b, \a
.endm

/* Adds a0 times `low` and a1 times `high` to bytes 2 to 6 of a product whose byte 1 is c. */
.macro add_two_products c, a0, low, a1, high
    mul \a0, \low
    movw LOW, r0
    mul \a1, \high
    add \c + 1, LOW
    adc \c + 2, LOW + 1
    adc \c + 3, r0
    adc \c + 4, r1
    adc \c + 5, zero
.endm

/* The high word of a q, in the four registers from c + 3. It is the unsigned product, of which c
 * holds bytes 1 to 6, less 2^32 q if a is negative. Loses a, r2 and r3. */
.macro muls32xQ_hi32 c, a
    ldi constant, hi8(Q)
    ldi constant + 1, hlo8(Q)
    mul \a, constant
    movw \c, r0
    mul \a + 2, constant
    movw \c + 2, r0
    mul \a + 3, constant + 1
    movw \c + 4, r0
    mul \a + 1, constant + 1
    add r0, \a + 3
    adc r1, zero
    add \c, \a + 1
    adc \c + 1, \a + 2
    adc \c + 2, r0
    adc \c + 3, r1
    adc \c + 4, zero
    adc \c + 5, zero
    add_two_products \c, (\a + 1), constant, (\a + 2), (constant + 1)
    add_two_products \c, \a, (constant + 1), (\a + 3), constant
    lsl \a + 3
    sbc \a + 3, \a + 3
    and constant, \a + 3
    and constant + 1, \a + 3
    sbc \c + 3, zero
    sbc \c + 4, constant
    sbc \c + 5, constant + 1
    sbc \c + 6, \c + 6
.endm

/* Algorithm 6. RESULT = FIRST SECOND / 2^32 modulo q, and both are lost.
 * In: |a b| < 2^31 q. Out: |.| < q. */
.macro montgomery
    muls32x32_64 LOW, FIRST, SECOND
    muls32xQinv_lo32 SCRATCH, LOW
    muls32xQ_hi32 FIRST, SCRATCH
    quad sub, sbc, RESULT, (FIRST + 3)
.endm

/* Algorithm 5. RESULT = FIRST LOW modulo q, where SECOND = round(LOW 2^32 / q). The quotient leaves
 * out the product of the low halves, and so is short by less than 3.
 * In: |a| <= 2^30 and |b| < q / 2. Out: in (-q / 8, 3 q + q / 8). */
.macro barrett
    muls_16x16_32 RESULT, (FIRST + 2), (SECOND + 2)
    add_cross_high RESULT, SECOND, FIRST
    add_cross_high RESULT, FIRST, SECOND
    muls32xQ_lo32 SCRATCH, RESULT
    muls32x32_lo32 RESULT, FIRST, LOW
    quad sub, sbc, RESULT, SCRATCH
.endm
// clang-format on

#endif
