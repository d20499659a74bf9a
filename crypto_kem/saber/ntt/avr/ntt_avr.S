/* NTTs of seven layers on the AVR, for the primes of primes.h.
 *
 * A coefficient is any unsigned 16-bit word of its residue class, which is room for 8.5 q even with
 * the larger prime. Both primes are 1 modulo 256, so a Montgomery step of one byte takes a single
 * mul: x / 256 = (x >> 8) - (x & 255) (q >> 8) modulo q. A product with a twiddle is the sum of
 * each byte times a word of its own, and one such step: five muls.
 *
 * r2-r13 three twiddles    r14 zero    r15 q >> 8    r16-r23 coefficients a, b, c, d
 * r24, r25 a product    r26, r27 counters    Y data    Z table
 * A pair of registers goes by the number of its lower one. */
#include "avr.h"
#include "primes.h"

#define ZERO r14
#define Q_HIGH r15
#define A 16
#define B 18
#define C 20
#define D 22
#define T 24

.macro table name
    .section .progmem.data.\name, "a", @progbits
.L\name:
.endm

#include "ntt_avr_twiddles.h"

.macro begin name
    begin_function \name
    save    KEPT_ALL
    clr     ZERO
    ldi     r16, .Lq >> 8
    mov     Q_HIGH, r16
.endm

.macro load_twiddles count
    .set .Lr, 2
    .rept 4 * \count
    lpm     .Lr, Z+
    .set .Lr, .Lr + 1
    .endr
.endm

/* out = x w, which uses x up. In: any x. Out: in (-q, 2 q), or (-q, q) for a forward twiddle. */
.macro multiply out, x, w
    mul     \x, \w + 1
    movw    \out, r0
    mul     \x, \w
    mov     \x, r0
    add     \out, r1
    adc     \out + 1, ZERO
    mul     \x + 1, \w + 3
    add16 \out, 0
    mul     \x + 1, \w + 2
    add     \x, r0
    adc     \out, r1
    adc     \out + 1, ZERO
    mul     \x, Q_HIGH
    sub16 \out, 0
.endm

/* Subtracts q times an estimate of x / q. In: any x. Out: in [0, 1.7 q). */
.macro reduce x, scratch
    ldi     \scratch, 65536 / .Lq
    mul     \x + 1, \scratch
    sub     \x, r1
    sbc     \x + 1, ZERO
    mul     r1, Q_HIGH
    sub     \x + 1, r0
.endm

/* Y stays within reach of each word, and .Lahead is how far that has moved it. */
.macro reach offset
    .if (\offset) < .Lahead || (\offset) > .Lahead + 62
    add_pair Y_, (\offset)-.Lahead
    .set .Lahead, \offset
    .endif
.endm

.macro load x, offset
    reach   \offset
    ldd     \x, Y + (\offset) - .Lahead
    ldd     \x + 1, Y + (\offset) - .Lahead + 1
.endm

.macro store x, offset
    reach   \offset
    std     Y + (\offset) - .Lahead, \x
    std     Y + (\offset) - .Lahead + 1, \x + 1
.endm

.macro repeat counter, label
    dec     \counter
    far_brne \label
.endm

/* Applies `layers` to all groups of four words that lie `stride` bytes apart. */
.macro pass stride, layers, arguments:vararg
    ldi     r27, 128 / \stride
1:  load_twiddles 3
    ldi     r26, \stride / 2
2:  .set .Lahead, 0
    load    D, 3*\stride
    load    C, 2*\stride
    load    B, \stride
    load    A, 0
    \layers \arguments
    store   A, 0
    store   B, \stride
    store   C, 2*\stride
    store   D, 3*\stride
    add_pair Y_, 2-.Lahead
    repeat  r26, 2b
    add_pair Y_, 3*\stride
    repeat  r27, 1b
    subi    r29, 2
.endm

/* ---- Forward, by Cooley-Tukey. Each layer spreads the words by q either way, so they start in the
 * middle of the range. Modulo Q1 that is enough. Modulo Q2 it lasts for three layers; then the
 * words that would overflow are reduced to [3 q, 4.7 q). In: |x| <= 2^12. Out: any word. */

.macro spread u, v, w
    multiply T, \v, \w
    movw    \v, \u
    add16 \u, T
    sub16 \v, T
.endm

.macro forward_layers recentred:vararg
    .if .Lq > 4096
    .irp x, \recentred
    .ifnb \x
    reduce  \x, T
    add_pair \x, 3*.Lq
    .endif
    .endr
    .endif
    spread  A, C, 2
    spread  B, D, 2
    spread  A, B, 6
    spread  C, D, 10
.endm

.macro define_forward name, twiddles
    begin   \name
    movw    r28, r24
    set_pair Z_, .L\twiddles
    load_twiddles 1
    movw    r6, r30
    movw    r30, r22
    ldi     r26, 128
1:  inc     r31
    ld      B, Z
    ldd     B + 1, Z + 1
    dec     r31
    ld      A, Z+
    ld      A + 1, Z+
    add_pair A, (32768+.Lq/2)/.Lq*.Lq
    add_pair B, 2*.Lq
    spread  A, B, 2
    inc     r29
    st      Y, B
    std     Y + 1, B + 1
    dec     r29
    st      Y+, A
    st      Y+, A + 1
    dec     r26
    brne    1b
    dec     r29
    movw    r30, r6
    pass    64, forward_layers
    pass    16, forward_layers, A, B
    pass    4, forward_layers, A
    leave   KEPT_ALL
.endm

/* ---- Inverse, by Gentleman-Sande, in place. It multiplies by 2^7. In and out: in [0, 3.4 q). */

.macro gather u, v, w, reduces=1
    movw    T, \u
    add16 \u, \v
    sub16 T, \v
    add_pair T, 4*.Lq
    multiply \v, T, \w
    add_pair \v, .Lq
    .if \reduces
    reduce  \u, T
    .endif
.endm

.macro inverse_layers unused:vararg
    gather  A, B, 6
    gather  C, D, 10
    gather  A, C, 2, 0
    gather  B, D, 2
.endm

.macro define_inverse name, twiddles
    begin   \name
    movw    r28, r24
    set_pair Z_, .L\twiddles
    pass    4, inverse_layers
    pass    16, inverse_layers
    pass    64, inverse_layers
    load_twiddles 1
    movw    r30, r28
    inc     r31
    ldi     r26, 128
1:  ld      A, Y
    ldd     A + 1, Y + 1
    ld      B, Z
    ldd     B + 1, Z + 1
    gather  A, B, 2
    st      Y+, A
    st      Y+, A + 1
    st      Z+, B
    st      Z+, B + 1
    dec     r26
    brne    1b
    leave   KEPT_ALL
.endm

/* ---- The secret's form. In: any words. Out: in [0, 1.7 q).    X in    Y out    r22 counter */

.macro define_narrow name, zetas
    begin   \name
    movw    r28, r24
    movw    r26, r22
    set_pair Z_, .L\zetas
    ldi     r22, 128
1:  load_twiddles 1
    .irp r, A, A+1, B, B+1
    ld      \r, X+
    .endr
    reduce  A, T
    reduce  B, T
    .irp r, A, A+1, B, B+1
    st      Y+, \r
    .endr
    multiply A, B, 2
    add_pair A, .Lq
    reduce  A, T
    st      Y+, A
    st      Y+, A + 1
    repeat  r22, 1b
    leave   KEPT_ALL
.endm

/* ---- sum += a b / 2^16. In: any a. The sum stays in [0, 1.7 q).
 *
 * r2-r5 a0, a1    r6-r11 b0, b1, b1 zeta    r16-r19 a sum of two products    r20, r21 scratch
 * r22 counter    X a    Y sum    Z b */

.macro add_middle x, y
    mul     \x, \y
    add     r17, r0
    adc     r18, r1
    adc     r19, ZERO
.endm

/* The next word of the sum += (a0 x + a1 y) / 2^16. That quotient is in (-1.01 q, 3.4 q). */
.macro add_products x, y
    mul     r2, \x
    movw    r16, r0
    mul     r3, \x + 1
    movw    r18, r0
    mul     r4, \y
    movw    r20, r0
    mul     r5, \y + 1
    add16 16, 20
    adc     r18, r0
    adc     r19, r1
    add_middle r2, \x+1
    add_middle r3, \x
    add_middle r4, \y+1
    add_middle r5, \y
    mul     r16, Q_HIGH
    sub16 17, 0
    sbc     r19, ZERO
    mul     r17, Q_HIGH
    sub16 18, 0
    ld      r20, Y
    ldd     r21, Y + 1
    add16 18, 20
    add_pair 18, 2*.Lq
    reduce  18, r20
    st      Y+, r18
    st      Y+, r19
.endm

.macro define_accumulate name
    begin   \name
    movw    r28, r24
    movw    r26, r22
    movw    r30, r20
    ldi     r22, 128
1:
    .irp r, 2, 3, 4, 5
    ld      \r, X+
    .endr
    .irp r, 6, 7, 8, 9, 10, 11
    ld      \r, Z+
    .endr
    add_products 6, 10
    add_products 8, 6
    repeat  r22, 1b
    leave   KEPT_ALL
.endm

/* ---- The sum from its residues, as primes.h says. In: in [0, 3.4 q).
 *
 * r2-r5 the twiddle of 1 / Q1    A r1    B, T the quotient    r22 counter    X out    Y, Z in */

/* T -= q, unless that is negative. */
.macro subtract_q_if_possible
    subi    T, lo8(.Lq)
    sbci    T + 1, hi8(.Lq)
    sbc     r20, r20
    mov     r21, r20
    andi    r20, lo8(.Lq)
    andi    r21, hi8(.Lq)
    add16 T, 20
.endm

    .set .Lq, Q2
    .set .Lw0, (Q1_INVERSE << 8) % Q2
    .set .Lw1, (Q1_INVERSE << 16) % Q2
    .set .Lnegated, .Lw0 + .Lw1 > Q2
    .if .Lnegated
    .set .Lw0, Q2 - .Lw0
    .set .Lw1, Q2 - .Lw1
    .endif

    begin   PQMCU_NAME(product_join)
    movw    r26, r24
    movw    r28, r22
    movw    r30, r22
    subi    r31, -2
    set_pair 16, .Lw0
    set_pair 18, .Lw1
    movw    r2, r16
    movw    r4, r18
    ldi     r23, Q1 >> 8
    clr     r22
1:  ld      A, Y+
    ld      A + 1, Y+
    ld      B, Z+
    ld      B + 1, Z+
    sub16 B, A
    add_pair B, 2*Q2
    multiply T, B, 2
    add_pair T, Q2+Q2/2
    subtract_q_if_possible
    subtract_q_if_possible
    add_pair T, -(Q2/2)
    mul     T, r23
    add     T + 1, r0
    .if .Lnegated
    sub16 A, T
    .else
    add16 A, T
    .endif
    st      X+, A
    st      X+, A + 1
    dec     r22
    brne    1b
    leave   KEPT_ALL

.macro define_prime q, number, forward, narrow, accumulate, inverse
    .set .Lq, \q
    define_forward \forward, forward\number
    define_narrow \narrow, zetas\number
    define_accumulate \accumulate
    define_inverse \inverse, inverse\number
.endm

    define_prime Q1, 1, PQMCU_NAME(product_forward1), PQMCU_NAME(product_narrow1), \
        PQMCU_NAME(product_accumulate1), PQMCU_NAME(product_inverse1)
    define_prime Q2, 2, PQMCU_NAME(product_forward2), PQMCU_NAME(product_narrow2), \
        PQMCU_NAME(product_accumulate2), PQMCU_NAME(product_inverse2)
