/* SampleNTT, straight from the bit-interleaved state of common/keccak/armv7m. All of it is public.
 *
 * r0, r1  a candidate, and scratch    r8 out    r9 the stream    r10 where out may end
 * r2-r7   three lanes                 r11, r12  masks            lr  q    [sp] where out began */
#include "armv7m.h"
#include "keccak_halfwords.h"
#include "params.h"
#include "shake.h"

#define GROUP_BYTES 24

.macro accept
    cmp.n   r0, lr
    it      lo
    strhlo  r0, [r8], #2
.endm

.macro whole word, at
    ubfx    r0, \word, #\at, #12
    accept
.endm

/* A candidate that starts with the top `bits` of one halfword, and goes on in the next. */
.macro split bits, first, first_at, second, second_at
    ubfx    r0, \first, #\first_at + 16 - \bits, #\bits
    .if \second_at
    lsr.w   r1, \second, #16
    bfi     r0, r1, #\bits, #12 - \bits
    .else
    bfi     r0, \second, #\bits, #12 - \bits
    .endif
    accept
.endm

/* From three halfwords, each given as a register and a bit position. */
.macro four_candidates first, first_at, middle, middle_at, last, last_at
    whole   \first, \first_at
    split   4, \first, \first_at, \middle, \middle_at
    split   8, \middle, \middle_at, \last, \last_at
    whole   \last, (\last_at + 4)
.endm

/* The groups from this byte of the block on. The code of each has the same length. */
.macro groups at, even0, odd0, even1, odd1, even2, odd2, others:vararg
    load_halfwords \at, \even0, \odd0, \even1, \odd1, \even2, \odd2
    four_candidates r2, 0, r3, 0, r2, 16
    four_candidates r3, 16, r4, 0, r5, 0
    four_candidates r4, 16, r5, 16, r6, 0
    four_candidates r7, 0, r6, 16, r7, 16
    movs.n  r0, #\at + GROUP_BYTES
    cmp.n   r8, r10
    bhs.w   .Ldone
    .if \at + GROUP_BYTES < SHAKE128_RATE
    groups  (\at + GROUP_BYTES), \others
    .endif
.endm

.macro constants
    halfword_masks
    movw    lr, #Q
.endm

entry PQMCU_NAME(sample_uniform), HOT
    push.w  {r0, r4-r11, lr}
    ldrb    r3, [r2, #SHAKE_POSITION]
    mov     r8, r0
    mov     r9, r2
    add     r10, r0, r1, lsl #1
    constants
    movs    r0, #256 / GROUP_BYTES + 1
    muls    r3, r0, r3
    lsrs    r3, #8
    tbh     [pc, r3, lsl #1]
1:  .irp group, 0, 1, 2, 3, 4, 5, 6, 7
    .hword  (.Lgroups - 1b + \group * (.Lnext_block - .Lgroups) / 7) / 2
    .endr
    .balign 4
.Lgroups:
    groups  0, KECCAK_ROTATIONS
.Lnext_block:
    mov     r0, r9
    bl      PQMCU_NAME(keccak_permute)
    constants
    b.w     .Lgroups
.Ldone:
    strb    r0, [r9, #SHAKE_POSITION]
    pop     {r0}
    sub     r0, r8, r0
    lsrs    r0, #1
end_function PQMCU_NAME(sample_uniform)
