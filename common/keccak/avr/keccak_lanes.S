/* Whole lanes into and out of the slices, which is to transpose 8 by 8 bits.
 *
 *   r0  lanes left    r16, r17  scratch    r18 to r25  a lane    X  its bytes    Z  its slices */
#include "avr.h"

#define SLICE 25

.macro shift direction, r, bits
    .if \bits == 4
        swap \r
    .else
        .rept \bits
            \direction \r
        .endr
    .endif
.endm

/* Exchanges the bits of row a + bits that are in `mask` with those above them in row a, of which
 * `copy` is a copy. */
.macro exchange a, copy, bits, mask
    shift lsr, \copy, \bits
    eor \copy, \a + \bits
    andi \copy, \mask
    eor \a + \bits, \copy
    shift lsl, \copy, \bits
    eor \a, \copy
.endm

.macro exchange_two a, bits, mask
    movw r16, \a
    exchange \a, r16, \bits, \mask
    exchange (\a + 1), r17, \bits, \mask
.endm

.macro transpose
    exchange_two 18, 4, 0x0f
    exchange_two 20, 4, 0x0f
    exchange_two 18, 2, 0x33
    exchange_two 22, 2, 0x33
    .irp a, 18, 20, 22, 24
        mov r16, \a
        exchange \a, r16, 1, 0x55
    .endr
.endm

/* Calls: action register, displacement. Z goes on to the next lane. */
.macro each_slice action
    .irp z, 0, 1, 2, 3, 4, 5, 6, 7
        .if \z == 3 || \z == 6
            add_pair Z_, 3 * SLICE
        .endif
        \action (18 + \z), (\z % 3 * SLICE)
    .endr
    add_pair Z_, 1 - 6 * SLICE
.endm

.macro take r, displacement
    ldd \r, Z + \displacement
.endm

.macro mix r, displacement
    ldd r16, Z + \displacement
    eor r16, \r
    std Z + \displacement, r16
.endm

.macro begin_lanes
    save r16, r17
    movw r30, r24
    movw r26, r22
    mov r0, r20
.endm

FUNCTION(keccak_xor_lanes)
    begin_lanes
1:  .irp r, 18, 19, 20, 21, 22, 23, 24, 25
        ld \r, X+
    .endr
    transpose
    each_slice mix
    dec r0
    far_brne 1b
    leave r16, r17

FUNCTION(keccak_extract_lanes)
    begin_lanes
1:  each_slice take
    transpose
    .irp r, 18, 19, 20, 21, 22, 23, 24, 25
        st X+, \r
    .endr
    dec r0
    far_brne 1b
    leave r16, r17
