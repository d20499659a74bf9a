/* The samplers, straight from the interleaved Keccak state. */
#include "keccak_lanes.h"
#include "params.h"
#include "shake.h"

/* sample_uniform, a group of three lanes at a time. The matrix is public, so this may branch on it.
 *
 * r0-r2   the even words of three lanes, and then their low words
 * r3-r5   the odd words, and then the high ones
 * r6      scratch, and then a candidate
 * r7      the next coefficient, which waits in r12 while r7 holds a mask
 * lr      q */
#define START 0
#define END   4
#define XOF   8

.macro exchange_in_three distance, mask
    .ifnb \mask
    ldr     r7, =\mask
    .endif
    exchange_bits r0, r3, r6, \distance, r7
    exchange_bits r1, r4, r6, \distance, r7
    exchange_bits r2, r5, r6, \distance, r7
.endm

/* The candidate from bit `at` of `word` on, which may run into the `next`. */
.macro candidate word, at, next
    .if \at < 20
    lsls    r6, \word, #20 - \at
    lsrs    r6, r6, #20
    .elseif \at == 20
    lsrs    r6, \word, #20
    .else
    lsrs    \word, \word, #\at
    lsls    r6, \next, #52 - \at
    lsrs    r6, r6, #20
    orrs    r6, \word
    .endif
    cmp     r6, lr
    bhs     3f
    strh    r6, [r7]
    adds    r7, #2
3:
.endm

.macro eight_candidates a, b, c
    candidate \a, 0
    candidate \a, 12
    candidate \a, 24, \b
    candidate \b, 4
    candidate \b, 16
    candidate \b, 28, \c
    candidate \c, 8
    candidate \c, 20
.endm

entry PQMCU_NAME(sample_uniform)
    lsls    r1, r1, #1
    adds    r1, r0, r1
    push    {r0-r2, r4-r7, lr}
    movs    r7, r0
1:  ldr     r0, [sp, #XOF]
    movs    r6, #SHAKE_POSITION
    ldrb    r1, [r0, r6]
    cmp     r1, #SHAKE128_RATE
    bne     2f
    bl      PQMCU_NAME(keccak_permute)
    ldr     r0, [sp, #XOF]
    movs    r1, #0
2:  lsrs    r2, r1, #1
    adds    r1, #24
    strb    r1, [r0, r6]
    adds    r6, r0, r2
    ldm     r6!, {r0-r2}
    adds    r6, #ODD - 12
    ldm     r6!, {r3-r5}

    mov     r12, r7
    exchange_in_three 1, 0x55555555
    exchange_in_three 2, 0x33333333
    exchange_in_three 4, 0x0f0f0f0f
    exchange_in_three 8, 0x00ff00ff
    exchange_in_three 16
    ldr     r7, =Q
    mov     lr, r7
    mov     r7, r12
    eight_candidates r0, r3, r1
    eight_candidates r4, r2, r5

    ldr     r0, [sp, #END]
    cmp     r7, r0
    bhs     4f
    b       1b
4:  pop     {r0-r2}
    subs    r0, r7, r0
    lsrs    r0, r0, #1
    pop     {r4-r7, pc}
end_entry PQMCU_NAME(sample_uniform)

/* Noise with eta = 2 needs no lane in order. Coefficient n of a lane is bit 2 n of both its words,
 * less bit 2 n + 1 of both.
 *
 * r0 the coefficients    r1 the lane    r2-r5 its counts    r6, r7, r12 masks    lr its end */
.macro noise_function name, add
    entry \name
    push    {r0, r4-r7, lr}
    movs    r4, r1
    movs    r0, r1
    bl      PQMCU_NAME(keccak_permute)
    pop     {r0}
    movs    r1, r4
    adds    r4, #4 * N / 16
    mov     lr, r4
    ldr     r6, =0x55555555
    ldr     r7, =0x33333333
    mvns    r4, r7
    ands    r4, r6
    mov     r12, r4         /* 0x44444444 */
1:  ldr     r3, [r1, #ODD]
    ldm     r1!, {r2}
    lsrs    r4, r2, #1
    lsrs    r5, r3, #1
    .irp bits, r2, r3, r4, r5
    ands    \bits, r6
    .endr
    adds    r2, r2, r3      /* what is added, in fields of two bits */
    adds    r3, r4, r5      /* and what is subtracted */
    lsrs    r4, r2, #2
    lsrs    r5, r3, #2
    .irp counts, r2, r3, r4, r5
    ands    \counts, r7
    .endr
    subs    r2, r2, r3
    subs    r4, r4, r5
    mov     r3, r12
    .irp nibbles, r2, r4    /* the even coefficients and the odd ones, in three signed bits each */
    adds    \nibbles, r3
    eors    \nibbles, r3
    .endr
    .set    .Ln, 0
    .rept 8
    .irp nibbles, r2, r4
    lsls    r3, \nibbles, #29 - 4 * (.Ln / 2)
    asrs    r3, r3, #29
    .if \add
    ldrh    r5, [r0, #2 * .Ln]
    adds    r3, r3, r5
    .endif
    strh    r3, [r0, #2 * .Ln]
    .set    .Ln, .Ln + 1
    .endr
    .endr
    adds    r0, #32
    cmp     r1, lr
    bne     1b
    pop     {r4-r7, pc}
    end_entry \name
.endm

noise_function PQMCU_NAME(sample_noise_add), 1
#if ETA1 == 2
noise_function PQMCU_NAME(sample_noise), 0
#endif
