/* keccak_xor_bytes and keccak_extract_bytes, which interleave as they go.
 *
 * Whole lanes at an aligned address have a loop of their own. Any other lane, or part of one, is a
 * piece, and goes a byte at a time through the frame.
 *
 * r0  the lane's even word in the state      r3, r4       the lane
 * r1  scratch                                r5-r7, r12   masks
 * r2  the bytes                              lr           where whole lanes end, or a piece starts */
#include "keccak_lanes.h"

/* The frame has a lane, and then the end of the bytes. */
#define END   8
#define FRAME 12

.macro exchange distance, mask
    exchange_bits r3, r4, r1, \distance, \mask
.endm

.macro add_lane
    exchange 16
    mov     r7, r12
    exchange 8, r7
    ldr     r7, =0x0f0f0f0f
    exchange 4, r7
    exchange 2, r6
    exchange 1, r5
    ldr     r1, [r0, #ODD]
    eors    r4, r1
    str     r4, [r0, #ODD]
    ldr     r1, [r0]
    eors    r3, r1
    stm     r0!, {r3}
.endm

.macro take_lane
    ldr     r4, [r0, #ODD]
    ldm     r0!, {r3}
    exchange 1, r5
    exchange 2, r6
    ldr     r7, =0x0f0f0f0f
    exchange 4, r7
    mov     r7, r12
    exchange 8, r7
    exchange 16
.endm

/* Copies between the bytes at r2 and those at r4, from byte lr of the frame's lane on, until one
 * of the two ends. */
.macro copy_piece to, from
    mov     r4, lr
    movs    r1, #8
    subs    r1, r1, r4
    add     r4, sp
    ldr     r3, [sp, #END]
    subs    r3, r3, r2
    cmp     r3, r1
    bls     4f
    movs    r3, r1
4:  adds    r1, r2, r3
5:  subs    r3, #1
    ldrb    r7, [\from, r3]
    strb    r7, [\to, r3]
    bne     5b
    movs    r2, r1
.endm

.macro xor_whole
    ldm     r2!, {r3, r4}
    add_lane
.endm

.macro xor_piece
    movs    r3, #0
    str     r3, [sp]
    str     r3, [sp, #4]
    copy_piece r4, r2
    ldr     r3, [sp]
    ldr     r4, [sp, #4]
    add_lane
.endm

.macro extract_whole
    take_lane
    stm     r2!, {r3, r4}
.endm

.macro extract_piece
    take_lane
    str     r3, [sp]
    str     r4, [sp, #4]
    copy_piece r2, r4
.endm

.macro bytes_function name, whole, piece
    entry \name
    push    {r4-r7, lr}
    sub     sp, #FRAME
    adds    r3, r2, r3
    str     r3, [sp, #END]
    lsrs    r3, r1, #3
    lsls    r3, r3, #2
    adds    r0, r0, r3
    movs    r3, #7
    ands    r1, r3
    ldr     r5, =0x55555555
    ldr     r6, =0x33333333
    ldr     r7, =0x00ff00ff
    mov     r12, r7
    b       2f

0:  mov     lr, r1
    \piece
1:  movs    r1, #0
2:  ldr     r3, [sp, #END]  /* r1 bytes of this lane come before ours */
    subs    r3, r3, r2
    beq     6f
    lsls    r4, r2, #30
    orrs    r4, r1
    bne     0b
    lsrs    r3, r3, #3
    beq     0b
    lsls    r3, r3, #3
    adds    r3, r2, r3
    mov     lr, r3
3:  \whole
    cmp     r2, lr
    bne     3b
    b       1b

6:  add     sp, #FRAME
    pop     {r4-r7, pc}
    end_entry \name
.endm

bytes_function PQMCU_NAME(keccak_xor_bytes), xor_whole, xor_piece
bytes_function PQMCU_NAME(keccak_extract_bytes), extract_whole, extract_piece
