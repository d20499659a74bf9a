/* Macros for samplers that read lanes straight from the bit-interleaved state.
 *
 * The first four exchanges of keccak_lanes.S leave halfwords 0 and 2 of a lane in its even word,
 * and 1 and 3 in its odd one. They take r0 as scratch, and masks in r11 and r12. */
#ifndef PQMCU_KECCAK_HALFWORDS_H
#define PQMCU_KECCAK_HALFWORDS_H

#include "keccak_rotations.h"

/* clang-format off */
.macro halfword_masks
    mov.w   r11, #0x55555555
    mov.w   r12, #0xcccccccc
.endm

.macro exchange even, odd, distance, mask
    eor.w   r0, \odd, \even, lsr #\distance
    and.w   r0, r0, #\mask
    eor.w   \odd, \odd, r0
    eor.w   \even, \even, r0, lsl #\distance
.endm

.macro rotated operation, result, plain, shifted, right
    .if (\right) & 31
    \operation\().w \result, \plain, \shifted, ror #(\right) & 31
    .else
    \operation\().w \result, \plain, \shifted
    .endif
.endm

/* The first two exchanges also take out the rotations of the stored words. */
.macro to_halfwords even, odd, even_rotation, odd_rotation
    rotated eor, r0, \odd, \even, (\even_rotation + 1 - \odd_rotation)
    rotated and, r0, r11, r0, \odd_rotation
    rotated eor, \odd, r0, \odd, \odd_rotation
    rotated eor, \even, r0, \even, (\even_rotation + 1)
    rotated eor, r0, \even, \odd, -1
    rotated and, r0, r12, r0, -1
    rotated eor, \even, r0, \even, -1
    eor.w   \odd, \odd, r0, lsr #2
    exchange \even, \odd, 4, 0x0f0f0f0f
    exchange \even, \odd, 8, 0x00ff00ff
.endm

/* Three lanes into r2-r7, from byte `at` of the state in r9 on. */
.macro load_halfwords at, even0, odd0, even1, odd1, even2, odd2
    .irp n, 2, 3, 4, 5, 6, 7
    ldr.w r\n, [r9, #\at + 4 * (\n - 2)]
    .endr
    to_halfwords r2, r3, \even0, \odd0
    to_halfwords r4, r5, \even1, \odd1
    to_halfwords r6, r7, \even2, \odd2
.endm

#endif
