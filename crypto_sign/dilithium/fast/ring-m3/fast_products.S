/* void ring_multiply(coeff *a, const ntt_poly *b, unsigned first, unsigned count)
 *
 * b holds fractions. The top half of one is b / q, so it also gives the quotient for Barrett's
 * reduction of a b, to within 200; a second, short reduction does the rest.
 *
 * r0 a    r1 b    r3 the end of a    r4-r7 from a    r8-r11 from b    r2, r12 scratch    lr q */
#include "armv7m.h"
#include "params.h"

t       .req r12

#include "fast_arithmetic.h"

/* In: 0 <= a < q. Out: |a| <= 2^22 + 201 (2^13 - 1). */
.macro product a, b
    asr.w   r2, \b, #16
    to_centred \b, \b
    mul     \b, \b, \a
    lsr.w   \a, \a, #7
    mul     r2, r2, \a
    asr.w   r2, r2, #9
    mls     \b, r2, lr, \b
    add.w   r2, \b, #1 << 22
    asr.w   r2, r2, #23
    mls     \a, r2, lr, \b
.endm

function PQMCU_NAME(ring_multiply)
    add.w   r1, r1, r2, lsl #2
    add.w   r3, r0, r3, lsl #2
    constant lr, Q
1:  ldm.w   r0, {r4-r7}
    ldm.w   r1!, {r8-r11}
    product r4, r8
    str.w   r4, [r0], #4
    product r5, r9
    str.w   r5, [r0], #4
    product r6, r10
    str.w   r6, [r0], #4
    product r7, r11
    str.w   r7, [r0], #4
    cmp.w   r0, r3
    bne.w   1b
end_function PQMCU_NAME(ring_multiply)
