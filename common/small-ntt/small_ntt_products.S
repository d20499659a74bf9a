/* The products of small_ntt.h, which are the same for every prime.
 *
 * r0 sum    r1 a    r2 b    r3, r4 a pair of a    r7-r9 one of b    r10, r11 results    lr end */
#include "armv7m.h"
#include "small_ntt.h"

.macro pair adds, n
    ldrsh.w r7, [r2, #6 * \n]
    ldrsh.w r8, [r2, #6 * \n + 2]
    ldrsh.w r9, [r2, #6 * \n + 4]
    ldr.w   r3, [r1, #8 * \n]
    ldr.w   r4, [r1, #8 * \n + 4]
    .if \adds
    ldr.w   r10, [r0, #8 * \n]
    ldr.w   r11, [r0, #8 * \n + 4]
    mla     r10, r3, r7, r10
    mla     r11, r3, r8, r11
    .else
    mul     r10, r3, r7
    mul     r11, r3, r8
    .endif
    mla     r10, r4, r9, r10
    mla     r11, r4, r7, r11
    str.w   r10, [r0, #8 * \n]
    str.w   r11, [r0, #8 * \n + 4]
.endm

.macro define_product name, adds
    function \name
    add.w   lr, r0, #1024
1:
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    pair    \adds, \n
    .endr
    add.w   r0, r0, #64
    add.w   r1, r1, #64
    add.w   r2, r2, #48
    cmp.w   r0, lr
    bne.w   1b
    end_function \name
.endm

    define_product small_ntt_multiply, 0
    define_product small_ntt_accumulate, 1
