/* Squeezes and decodes one polynomial of the mask. It is wholly unrolled, so that every rotation
 * and shift is a constant. state_masks.c declares it.
 *
 * r0 scratch    r2 a lane's even word    r4, r6 by turns its odd word, and the last lane's top
 * r5 a coefficient    r7 gamma1    r8 y    r9 the state    r1, r10, r12, lr masks */
#include "armv7m.h"
#include "keccak_halfwords.h"
#include "params.h"
#include "shake.h"

#define BLOCK_LANES (SHAKE256_RATE / 8)

/* Exchanges the bits of `a` under `mask` with those of `b` that lie `distance` further up, as in
 * keccak_lanes.S. Each word may still be owed a rotation, and `a` gets its own on the way. */
.macro exchange_owed a, b, distance, mask, owed_a=0, owed_b=0
    rotated eor, r0, \a, \b, (\owed_b + \distance - \owed_a)
    rotated and, r0, \mask, r0, \owed_a
    rotated eor, \a, r0, \a, \owed_a
    rotated eor, \b, \b, r0, (0 - \distance - \owed_b)
.endm

/* The last coefficient of a lane waits for the next loads, after which a store is free. */
.macro store_coefficient
    .if decoded > stored
    str.w   r5, [r8, #4 * stored]
    .set stored, decoded
    .endif
.endm

/* Decodes the fields that end in `word`. The next starts at bit `at` of it, or before it. */
.macro decode word, before
    .rept 2
    .if at + Z_BITS <= 32
    store_coefficient
    .if at < 0
    ubfx    r0, \word, #0, #at + Z_BITS
    sub.w   r5, r7, \before, lsr #32 + at
    sub.w   r5, r5, r0, lsl #-at
    .elseif at + Z_BITS == 32
    sub.w   r5, r7, \word, lsr #at
    .else
    ubfx    r0, \word, #at, #Z_BITS
    sub.w   r5, r7, r0
    .endif
    .set at, at + Z_BITS
    .set decoded, decoded + 1
    .endif
    .endr
    .set at, at - 32
.endm

.macro lane odd, before
    ldr.w   r2, [r9, #4 * (index - 1)]
    ldr.w   \odd, [r9, #4 * index]
    store_coefficient
    exchange_owed \odd, r2, 1, r1, odd_rotation, even_rotation
    exchange_owed r2, \odd, (-2), r10, even_rotation
    exchange_owed \odd, r2, 4, r12
    exchange_owed \odd, r2, 8, lr
#ifdef __ARM_FEATURE_DSP
    pkhbt   r3, r2, \odd, lsl #16
    pkhtb   \odd, \odd, r2, asr #16
    decode  r3, \before
    decode  \odd, r3
#else
    lsr.w   r0, r2, #16
    bfi     r2, \odd, #16, #16
    bfi     \odd, r0, #0, #16
    decode  r2, \before
    decode  \odd, r2
#endif
.endm

function PQMCU_NAME(squeeze_mask)
    sub.w   sp, sp, #4
    mov.w   r8, r0
    mov.w   r9, r1
    mov.w   r7, #GAMMA1
    mov.w   r10, #0xcccccccc
    .set at, 0
    .set decoded, 0
    .set stored, 0
    .set lanes, 0
    .rept (Z_BYTES / 8 + BLOCK_LANES - 1) / BLOCK_LANES
    mov.w   r0, r9
    bl      PQMCU_NAME(keccak_permute)
    mov.w   r1, #0x55555555
    mov.w   r12, #0x0f0f0f0f
    mov.w   lr, #0x00ff00ff
    .set index, 0
    .irp rotation, KECCAK_ROTATIONS
    .if index % 2 == 0
    .set even_rotation, \rotation
    .elseif index < 2 * BLOCK_LANES && decoded < N
    .set odd_rotation, \rotation
    .if lanes % 2
    lane    r4, r6
    .else
    lane    r6, r4
    .endif
    .set lanes, lanes + 1
    .endif
    .set index, index + 1
    .endr
    .endr
    store_coefficient
    add.w   sp, sp, #4
end_function PQMCU_NAME(squeeze_mask)
