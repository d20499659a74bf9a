/* ring_ntt and ring_intt, on words of two coefficients.
 *
 * A bias, which is a multiple of q, keeps both halves of every word in [0, 2^16). So one addition
 * serves both, and only a product takes them apart. Three passes do two layers each, on groups of
 * four words. The layer that joins the halves of the polynomial has a pass of its own.
 *
 * r0      the group                   r8-r10  the twiddles of a block, and of its two halves
 * r1      q                           r11     the bias, in both halves
 * r2      a twiddle                   r12     the table
 * r3      scratch                     lr      where r0 ends this block
 * r4-r7   the group's words */
#include "plantard.h"

#define BOTH(x) ((x) * 0x10001)

/* Makes any difference of two sums of two inputs positive, and leaves it below 17 q < 2^16. */
#define INTT_BIAS (2 * SUM_BOUND + Q)

#define INVERSE_OF_128 (Q - (Q - 1) / 128)

/* Both halves of x times the fraction in w: the low one to r3, and the other to x. */
.macro times_halves x, w, shift, small=0
    uxth    r3, \x
    lsrs    \x, \x, #16
    times   r3, \w, r1, \shift, \small
    times   \x, \w, r1, \shift, \small
.endm

.macro join out, high
    lsls    \high, \high, #16
    adds    \out, \high, r3
.endm

.macro add_subtract a, b
    subs    \b, \a, r3
    adds    \a, \a, r3
.endm

/* (a, b) becomes (a + b r2, a - b r2). The products are centred, so a hands its bias to both. */
.macro forward_butterfly a, b
    times_halves \b, r2, asrs
    join    r3, \b
    add_subtract \a, \b
.endm

/* (a, b) becomes (a + b, (b - a) r2), the second in [0, q). */
.macro inverse_butterfly a, b
    subs    r3, \b, \a
    adds    \a, \a, \b
    add     r3, r11
    lsrs    \b, r3, #16
    uxth    r3, r3
    times   r3, r2, r1, lsrs
    times   \b, r2, r1, lsrs
    join    \b, \b
.endm

.macro forward_group
    mov     r2, r8
    forward_butterfly r4, r6
    forward_butterfly r5, r7
    mov     r2, r9
    forward_butterfly r4, r5
    mov     r2, r10
    forward_butterfly r6, r7
.endm

/* Out: r4 is the sum of all four, r5 is below 2 q, and the others are below q. */
.macro inverse_group
    mov     r2, r9
    inverse_butterfly r4, r5
    mov     r2, r10
    inverse_butterfly r6, r7
    mov     r2, r8
    inverse_butterfly r4, r6
    inverse_butterfly r5, r7
.endm

.macro reduced_inverse_group
    inverse_group
    ldr     r2, =FRACTION(1)
    times_halves r4, r2, lsrs, 1
    join    r4, r4
.endm

/* Runs `group` on all words that lie `gap` bytes apart in blocks of four gaps, and leaves r0 as it
 * was. The pass ends when r12 reaches `table_end`. */
.macro pass group, gap, table_end
1:  mov     r3, r12
    ldm     r3!, {r4-r6}
    mov     r12, r3
    mov     r8, r4
    mov     r9, r5
    mov     r10, r6
    .if \gap == 4
    ldm     r0!, {r4-r7}
    subs    r0, #16
    \group
    stm     r0!, {r4-r7}
    .else
    /* An offset reaches 124 bytes, so r0 may have to step to the second half and back. */
    .set    .Lstep, 2 * \gap * (\gap / 64)
    movs    r3, #\gap
    adds    r3, r0, r3
    mov     lr, r3
2:  ldr     r4, [r0]
    ldr     r5, [r0, #\gap]
    .if .Lstep
    adds    r0, #.Lstep
    .endif
    ldr     r6, [r0, #2 * \gap - .Lstep]
    ldr     r7, [r0, #3 * \gap - .Lstep]
    \group
    str     r6, [r0, #2 * \gap - .Lstep]
    str     r7, [r0, #3 * \gap - .Lstep]
    .if .Lstep
    subs    r0, #.Lstep
    .endif
    str     r5, [r0, #\gap]
    stm     r0!, {r4}
    cmp     r0, lr
    bne     2b
    adds    r0, #3 * \gap
    .endif
    ldr     r3, =\table_end
    cmp     r3, r12
    bne     1b
    ldr     r3, =2 * N
    subs    r0, r0, r3
.endm

.macro begin table, bias
    ldr     r1, =Q
    ldr     r2, =\table
    mov     r12, r2
    ldr     r2, =\bias
    mov     r11, r2
.endm

/* For the pass of one layer, in which r7 walks the second half. */
.macro begin_halves
    ldr     r7, =N
    adds    r7, r0, r7
    mov     lr, r7
.endm

function PQMCU_NAME(ring_ntt)
    begin   .Lforward, BOTH(NTT_BIAS)
    begin_halves
    ldr     r2, =FRACTION(FIRST_ROOT)
    ldr     r6, =0xffff0000
1:  .rept 2
    ldr     r4, [r0]
    ldr     r5, [r7]
    sxth    r3, r4          /* a negative low half borrows, and the bias pays that back */
    ands    r4, r6
    adds    r4, r4, r3
    add     r4, r11
    sxth    r3, r5
    asrs    r5, r5, #16
    times   r3, r2, r1, asrs, 1
    times   r5, r2, r1, asrs, 1
    join    r3, r5
    add_subtract r4, r5
    stm     r0!, {r4}
    stm     r7!, {r5}
    .endr
    cmp     r0, lr
    bne     1b
    ldr     r3, =N
    subs    r0, r0, r3

    pass    forward_group, 64, .Lforward+12*2
    pass    forward_group, 16, .Lforward+12*(2+8)
    pass    forward_group, 4, .Lforward+12*(2+8+32)
end_function PQMCU_NAME(ring_ntt)

/* Both halves of x times the fraction in w, centred, to the word at `place`. */
.macro store_times place, x, w
    times_halves \x, \w, asrs
    strh    r3, [\place]
    strh    \x, [\place, #2]
    adds    \place, #4
.endm

function PQMCU_NAME(ring_intt)
    begin   .Linverse, BOTH(INTT_BIAS)
    pass    reduced_inverse_group, 4, .Linverse+12*32       /* below 2 q */
    pass    reduced_inverse_group, 16, .Linverse+12*(32+8)  /* below 2 q */
    pass    inverse_group, 64, .Linverse+12*(32+8+2)        /* below 8 q */

    begin_halves
    ldr     r2, =FRACTION(INVERSE_OF_128)
    ldr     r6, =FRACTION(INVERSE_OF_128 * FIRST_ROOT)
    ldr     r3, =BOTH(Q)
    mov     r8, r3
1:  ldr     r3, [r0]
    ldr     r5, [r7]
    adds    r4, r5, r3
    subs    r5, r5, r3
    add     r4, r8
    add     r5, r11
    store_times r0, r4, r2
    store_times r7, r5, r6
    cmp     r0, lr
    bne     1b
end_function PQMCU_NAME(ring_intt)

    .section .rodata.forward_roots, "a", %progbits
    .balign 4
.Lforward:
    forward_roots

    .section .rodata.inverse_roots, "a", %progbits
    .balign 4
.Linverse:
    inverse_roots
