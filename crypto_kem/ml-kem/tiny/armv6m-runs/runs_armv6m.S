/* ring_multiply_add, from the factor as it is. Nothing here is ever negative.
 *
 * r0 the sum    r3, r4   a pair's sums    r8  the root of two pairs    r10  Barrett's constant
 * r1 a          r5-r7    its factors      r9  q                        r12  the table
 * r2 b                                                                 lr   the end of a */
#include "plantard.h"
#include "ring.h"

/* Barrett's step, with floor(2^27 / q) in r5 and q in r6. In: x < 2^13 RING_NTT_BOUND < 2^28.
 * The quotient is short by less than 1 + 2^12 / q + 1.3, so 0 <= x < SUM_BOUND. */
.macro reduce x
    lsrs    r7, \x, #12
    muls    r7, r5, r7
    lsrs    r7, r7, #15
    muls    r7, r6, r7
    subs    \x, \x, r7
.endm

/* Pair n of two. The second has minus the root of the first for gamma. */
.macro pair n
    ldrh    r4, [r2, #4 * \n + 2]
    mov     r3, r8
    mov     r6, r9
    times   r3, r4, r6, lsrs, 1
    .if \n
    subs    r3, r6, r3
    .endif
    ldrh    r5, [r1, #4 * \n]
    ldrh    r6, [r1, #4 * \n + 2]
    ldrh    r7, [r2, #4 * \n]
    muls    r3, r6, r3
    muls    r4, r5, r4
    muls    r5, r7, r5
    muls    r6, r7, r6
    adds    r3, r3, r5
    adds    r4, r4, r6
    ldrh    r5, [r0, #4 * \n]
    ldrh    r6, [r0, #4 * \n + 2]
    adds    r3, r3, r5
    adds    r4, r4, r6
    mov     r5, r10
    mov     r6, r9
    reduce  r3
    reduce  r4
    strh    r3, [r0, #4 * \n]
    strh    r4, [r0, #4 * \n + 2]
.endm

function PQMCU_NAME(ring_multiply_add)
    ldr     r4, =.Llast_roots
    adds    r4, r4, r3
    mov     r12, r4
    lsls    r3, r3, #1
    adds    r0, r0, r3
    adds    r2, r2, r3
    movs    r3, #2 * RING_RUN
    adds    r3, r1, r3
    mov     lr, r3
    ldr     r3, =Q
    mov     r9, r3
    ldr     r3, =(1 << 27) / Q
    mov     r10, r3
1:  mov     r4, r12
    ldm     r4!, {r3}
    mov     r12, r4
    mov     r8, r3
    pair    0
    pair    1
    adds    r0, #8
    adds    r1, #8
    adds    r2, #8
    cmp     r1, lr
    bne     1b
end_function PQMCU_NAME(ring_multiply_add)

    .section .rodata.last_roots, "a", %progbits
    .balign 4
.Llast_roots:
    last_roots
