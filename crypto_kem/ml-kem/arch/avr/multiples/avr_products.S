/* Products in the NTT domain. For each pair of coefficients, three sums of 32 bits run over all the
 * terms and are reduced once: a0 b0, a0 b1 + a1 b0, and a1 b1, which then goes times gamma into the
 * first.
 *
 *   r0, r1      products    r2  zero    r3  the index of the pair
 *   r4 to r15   the sums    r16 to r23  a0, a1, b0, b1    r24, r25  `middle`
 *   X  the polynomial that they are added to    Y  a    Z  b */
#define thirteen 23 /* once the terms are read, the last register of b is free */
#include "avr_modular.h"
#include "avr_roots.h"
#include "ring.h"

#define index 3
#define even 4
#define odd 8
#define high 12
#define a0 16
#define a1 18
#define b0 20
#define b1 22
#define middle 24

#define POLY_BYTES (2 * N)

    .section .progmem.gammas, "a", @progbits
gammas:
    gamma_table

/* Bytes 0 and 2 of a product, in one chain of carries. */
.macro add_outer sum, a, b
    mul \a + 1, \b + 1
    movw middle, r0
    mul \a, \b
    add16 \sum, 0
    adc \sum + 2, middle
    adc \sum + 3, middle + 1
.endm

/* Byte 1 of one product or two. With a < 2^13 and b < 2^14, four of its terms fit 16 bits. */
.macro add_middle sum, a, b, c, d
    mul \a, \b + 1
    movw middle, r0
    mul \a + 1, \b
    add16 middle, 0
    .ifnb \c
        mul \c, \d + 1
        add16 middle, 0
        mul \c + 1, \d
        add16 middle, 0
    .endif
    add16 (\sum + 1), middle
    adc \sum + 3, zero
.endm

.macro add_product sum, a, b
    add_outer \sum, \a, \b
    add_middle \sum, \a, \b
.endm

/* Leaves sum / 2^16 modulo q in the upper pair, above -q and at most sum / 2^16. */
.macro shift_out sum
    mul \sum, thirteen
    sub16 (\sum + 1), 0
    sbc \sum + 3, zero
    mul \sum + 1, thirteen
    sub16 (\sum + 2), 0
.endm

.macro accumulate sum, reduced
    ld a0, X+
    ld a0 + 1, X
    add16 a0, (\sum + 2)
    .if \reduced
        reduce a0, a1
    .endif
    st X, a0 + 1
    st -X, a0
    adiw r26, 2
.endm

/* (sum, a, b), with X, Y and Z at the first pair, whose number is in `index`. A product is below
 * 2^12 * 10,800, so four terms add under 5,700 to a coefficient. */
.macro products terms, pairs, reduced
    clr zero
1:  clr even
    clr even + 1
    .irp pair, even + 2, odd, odd + 2, high, high + 2
        movw \pair, even
    .endr
    .set term, 0
    .rept \terms
        .set term, term + 1
        load_at a0, Y
        load_at a1, Y, 2
        load_at b0, Z
        load_at b1, Z, 2
        .if term < \terms
            subi r29, -(POLY_BYTES >> 8)
            subi r31, -(POLY_BYTES >> 8)
        .endif
        add_product even, a0, b0
        add_product high, a1, b1
        add_outer odd, a0, b1
        add_outer odd, a1, b0
        add_middle odd, a0, b1, a1, b0
    .endr
    add_pair Y_, 4 - (\terms - 1) * POLY_BYTES
    add_pair Z_, 4 - (\terms - 1) * POLY_BYTES

    movw a0, r30
    mov r30, index
    clr r31
    lsl r30
    add_pair Z_, gammas
    lpm b0, Z+
    lpm b0 + 1, Z
    movw r30, a0

    ldi thirteen, Q >> 8
    shift_out high
    movw a1, high + 2
    add_pair a1, Q
    add_product even, a1, b0
    shift_out even
    shift_out odd
    accumulate even, \reduced
    accumulate odd, \reduced

    inc index
    ldi a0, \pairs - 1
    and a0, index
    far_brne 1b
    leave KEPT_ALL
.endm

.macro begin
    save KEPT_ALL
    movw r26, r24
    movw r28, r22
    movw r30, r20
.endm

/* It is called once for a sum, so the transform of noise stays under 25,200 + 5,700. */
FUNCTION(ring_dot)
    begin
    clr index
    products K, (N / 2), 0

FUNCTION(ring_multiply_add)
    begin
    mov index, r18
    lsr index
    lsl r18
    rol r19
    add16 26, 18
    add16 30, 18
    products 1, (RING_RUN / 2), 1
