/* The steps of a round that the permutations for Armv6-M share. They work on half a row: five even
 * words, or five odd ones. */
#ifndef PQMCU_KECCAK_STEPS_H
#define PQMCU_KECCAK_STEPS_H

#include "armv6m.h"

/* clang-format off */
/* From r3, r4, r5, r1, r2 to r0-r4. One copy is enough: in ~b & c, b's own result may stand for b,
 * since the two agree wherever c is set. */
.macro chi
    movs r0, r5
    bics r0, r4
    eors r0, r3
    bics r3, r2
    eors r3, r1
    bics r1, r5
    eors r1, r4
    bics r4, r0
    eors r4, r2
    bics r2, r3
    eors r2, r5
.endm

/* Adds the two rows at r7 to r0-r4. */
.macro add_two_rows
    .irp pair, 0, 2, 4, 6, 8
    ldm r7!, {r5, r6}
    add_word (\pair), r5
    add_word (\pair+1), r6
    .endr
.endm

.macro add_word place, word
    .irp x, 0, 1, 2, 3, 4
    .if \place % 5 == \x
    eors r\x, \word
    .endif
    .endr
.endm

/* An even parity meets one odd parity that has served already and can be turned in place, and
 * another as it is. */
.macro two_effects even, turned, odd
    mov r6, \even
    rors \turned, r5
    eors \turned, r6
    eors r6, \odd
.endm

/* In:  the parities of the columns' even bits in r8-r12, and of their odd bits in r0-r4.
 * Out: theta's effects on the even bits in r1-r4, r0, and on the odd bits in r9, r6, lr, r12, r8. */
.macro theta_effects
    movs r5, #31
    mov r6, r11
    eors r6, r1
    mov lr, r6
    two_effects r12, r1, r2
    mov r12, r6
    two_effects r8, r2, r3
    mov r8, r6
    two_effects r9, r3, r4
    mov r9, r6
    two_effects r10, r4, r0
    rors r0, r5
    mov r5, r11
    eors r0, r5
.endm

#endif
