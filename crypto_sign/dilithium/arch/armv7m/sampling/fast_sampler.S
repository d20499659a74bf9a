/* See fast_sampler.h.
 *
 * r0, r1  a candidate, and scratch    r8 out    r9 state    r10 end
 * r2-r7   three lanes                 r11, r12  see below   lr  2^23 - q */
#include "armv7m.h"
#include "keccak_halfwords.h"
#include "params.h"

/* Read with a sign, a candidate in the upper half is 2^23 too small, and adding 2^23 - q makes that
 * q. The addition carries exactly when the candidate is q or more. */
.macro candidate low, low_at, low_bits, high, high_at
    ubfx    r1, \low, #\low_at, #\low_bits
    sbfx    r0, \high, #\high_at, #23 - \low_bits
    add.w   r0, r1, r0, lsl #\low_bits
    and.w   r1, lr, r0, asr #31
    adds.n  r0, r0, r1
    it      cc
    strcc.w r0, [r8], #4
.endm

/* Two candidates from three halfwords, each given as a register and a bit position. */
.macro two_candidates first, first_at, middle, middle_at, last, last_at
    candidate \first, \first_at, 16, \middle, \middle_at
    candidate \middle, (\middle_at + 8), 8, \last, \last_at
.endm

/* From three lanes as keccak_halfwords.h leaves them. */
.macro eight_candidates
    two_candidates r2, 0, r3, 0, r2, 16
    two_candidates r3, 16, r4, 0, r5, 0
    two_candidates r4, 16, r5, 16, r6, 0
    two_candidates r7, 0, r6, 16, r7, 16
.endm

#if defined(SAMPLER_UNROLL) && SAMPLER_UNROLL == 1

/* For each group, a word with a byte for the rotation of each lane. */
.macro rotations even0, odd0, even1, odd1, even2, odd2, others:vararg
    .if \even0 != \odd0 || \even1 != \odd1 || \even2 != \odd2
    .error  "SAMPLER_UNROLL=1 needs one rotation for both words of a lane"
    .endif
    .byte   \even0, \even1, \even2, 0
    .if . - .Lrotations < 4 * 7
    rotations \others
    .endif
.endm

    .section .rodata.sample_groups, "a", %progbits
    .balign 4
.Lrotations:
    rotations KECCAK_ROTATIONS

.macro rotate_to_halfwords even, odd
    rors.n  \even, r1
    rors.n  \odd, r1
    exchange \even, \odd, 1, 0x55555555
    exchange \even, \odd, 2, 0x33333333
    exchange \even, \odd, 4, 0x0f0f0f0f
    exchange \even, \odd, 8, 0x00ff00ff
.endm

/* r11 the rotations    r12 the next group */
.macro groups
    address r11, .Lrotations
    mov.w   r12, r3
    add.w   r3, r3, r3, lsl #1
    add.w   r9, r9, r3, lsl #3
1:  ldr.w   r1, [r11, r12, lsl #2]
    ldm.w   r9!, {r2-r7}
    rotate_to_halfwords r2, r3
    lsrs.n  r1, r1, #8
    rotate_to_halfwords r4, r5
    lsrs.n  r1, r1, #8
    rotate_to_halfwords r6, r7
    eight_candidates
    add.w   r12, r12, #1
    cmp.n   r8, r10
    it      lo
    cmplo.w r12, #7
    blo.w   1b
    mov.n   r0, r12
.endm

#else

.macro lanes first, even0, odd0, even1, odd1, even2, odd2, others:vararg
    load_halfwords (8 * \first), \even0, \odd0, \even1, \odd1, \even2, \odd2
    eight_candidates
    mov.w   r0, #\first / 3 + 1
    .if \first + 3 < 21
    cmp.w   r8, r10
    bhs.w   .Ldone
    .if \first == 0
.Lsecond_group:
    .endif
    lanes   (\first + 3), \others
    .endif
.endm

/* r11, r12 masks */
.macro groups
    halfword_masks
    /* Every group's code has the same length. */
    tbh     [pc, r3, lsl #1]
1:  .irp group, 0, 1, 2, 3, 4, 5, 6
    .hword  (.Lfirst_group - 1b + \group * (.Lsecond_group - .Lfirst_group)) / 2
    .endr
    .balign 4
.Lfirst_group:
    lanes   0, KECCAK_ROTATIONS
.Ldone:
.endm

#endif

function PQMCU_NAME(sample_groups), HOT
    ldr.w   r8, [r0]
    str.w   r0, [sp, #-4]!
    mov.w   r9, r1
    mov.w   r10, r2
    movw    lr, #(1 << 23) - Q
    groups
    ldr.w   r1, [sp], #4
    str.w   r8, [r1]
end_function PQMCU_NAME(sample_groups)
