/* ring_prepare and ring_dot. A row's products add up in 32 bits, and are reduced once. */
#include "plantard.h"

#define SCALE     (Q - (1 << 32) % Q) /* -2^32 */
#define Q_INVERSE 0x6ba8f301          /* modulo 2^32 */

/* Bytes in a poly and in a factor. */
#define POLY   (2 * N)
#define FACTOR (3 * N)

/* Pair n of two. The second has minus the root of the first for gamma. */
.macro prepare_pair n
    ldrh    r6, [r0, #4 * \n + 2]
    ldrh    r7, [r0, #4 * \n]
    times   r7, r4, r3, lsrs, 1
    strh    r7, [r1, #6 * \n]
    movs    r7, r6
    times   r6, r4, r3, lsrs, 1
    strh    r6, [r1, #6 * \n + 2]
    times   r7, r5, r3, lsrs, 1
    .if \n
    subs    r7, r3, r7
    .endif
    strh    r7, [r1, #6 * \n + 4]
.endm

/* It works backwards, so that nothing is overwritten before it is read.
 *
 * r0 two pairs    r1 their six places    r2 the table    r3 q    r4 the scale    r5 a scaled root */
entry PQMCU_NAME(ring_prepare)
    push    {r4-r7, lr}
    ldr     r1, =FACTOR
    adds    r1, r0, r1
    ldr     r2, =POLY
    adds    r0, r0, r2
    ldr     r2, =.Lscaled_roots + N
    ldr     r3, =Q
    ldr     r4, =FRACTION(SCALE)
1:  subs    r0, #8
    subs    r1, #12
    subs    r2, #4
    ldr     r5, [r2]
    prepare_pair 1
    prepare_pair 0
    cmp     r0, r1
    bne     1b
    pop     {r4-r7, pc}
end_entry PQMCU_NAME(ring_prepare)

/* Adds the product of one pair to r3 and r4, or if it is the first, starts them. */
.macro term first
    ldrh    r5, [r1]
    ldrh    r6, [r1, #2]
    .if \first
    ldrh    r4, [r2, #2]
    muls    r4, r5, r4
    ldrh    r3, [r2, #4]
    muls    r3, r6, r3
    .else
    ldrh    r7, [r2, #2]
    muls    r7, r5, r7
    adds    r4, r4, r7
    ldrh    r7, [r2, #4]
    muls    r7, r6, r7
    adds    r3, r3, r7
    .endif
    ldrh    r7, [r2]
    muls    r5, r7, r5
    adds    r3, r3, r5
    muls    r6, r7, r6
    adds    r4, r4, r6
.endm

/* The inverse of q is the fraction of -2^-32, too large by only 1 / q. So `times` takes with it a
 * whole sum of products, which is below 2 K 2^12 q < 2^27. The sum grows by less than q.
 *
 * r0 the sum    r1 a    r2 b    r3, r4 a pair's sums    r5-r7 its factors    lr the sum's end
 * r8, r9 the steps of r1 and r2 to the next entry    r10, r11 those back to the first's next pair */
function PQMCU_NAME(ring_dot)
    ldr     r3, =POLY
    mov     r8, r3
    adds    r3, r0, r3
    mov     lr, r3
    ldr     r3, =FACTOR
    mov     r9, r3
    ldr     r3, =4 - (K - 1) * POLY
    mov     r10, r3
    ldr     r3, =6 - (K - 1) * FACTOR
    mov     r11, r3
    ldr     r3, =Q_INVERSE
    mov     r12, r3
1:  term    1
    .rept K - 1
    add     r1, r8
    add     r2, r9
    term    0
    .endr
    add     r1, r10
    add     r2, r11
    mov     r5, r12
    ldr     r6, =Q
    times   r3, r5, r6, lsrs, 1
    times   r4, r5, r6, lsrs, 1
    ldr     r5, [r0]
    lsls    r4, r4, #16
    adds    r5, r5, r3
    adds    r5, r5, r4
    stm     r0!, {r5}
    cmp     r0, lr
    bne     1b
end_function PQMCU_NAME(ring_dot)

    .section .rodata.scaled_roots, "a", %progbits
    .balign 4
.Lscaled_roots:
    .set    .Lscale, SCALE
    last_roots .Lscale
