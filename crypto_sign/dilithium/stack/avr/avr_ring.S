/* The AVR ring of "Barrett Multiplication for Dilithium on Embedded Devices": 32-bit coefficients,
 * a layer at a time, with Barrett's multiplication by twiddles and Montgomery's for products.
 *
 *   r15  blocks or products left    r25  butterflies left    X  the twiddles
 *   Y    the lower half of a block  Z    the upper half
 *
 * and those of avr_multiply.h. */
#include "avr_barrett_twiddles.h"
#include "avr_multiply.h"

#define blocks r15
#define left r25

#define TWIDDLE_BYTES 8

    .section .progmem.twiddles, "a", @progbits
twiddles:
    twiddle_table

.macro load a, pointer
    .irp byte, 0, 1, 2, 3
        ldd \a + \byte, \pointer + \byte
    .endr
.endm

.macro store pointer, a
    .irp byte, 0, 1, 2, 3
        st \pointer+, \a + \byte
    .endr
.endm

.macro load_twiddle
    movw r30, r26
    .irp r, LOW, SECOND
        .irp byte, 0, 1, 2, 3
            lpm \r + \byte, Z+
        .endr
    .endr
.endm

/* x, y -> x + w y, x - w y. Eight layers add less than 25 q to the input's 2^19. */
.macro forward
    load FIRST, Z
    barrett
    load FIRST, Y
    copy_quad SCRATCH, FIRST
    quad add, adc, FIRST, RESULT
    quad sub, sbc, SCRATCH, RESULT
    store Y, FIRST
    store Z, SCRATCH
.endm

/* x, y -> x + y, w (y - x). A layer at most doubles the bound. */
.macro inverse
    load RESULT, Y
    load FIRST, Z
    copy_quad SCRATCH, FIRST
    quad add, adc, SCRATCH, RESULT
    quad sub, sbc, FIRST, RESULT
    store Y, SCRATCH
    barrett
    store Z, RESULT
.endm

/* One layer of the polynomial at Y. The twiddles go from X by `step`. */
.macro layer butterfly, step, half
    ldi constant, N / 2 / \half
    mov blocks, constant
1:  load_twiddle
    add_pair X_, \step * TWIDDLE_BYTES
    movw r30, r28
    add_pair Z_, 4 * \half
    ldi left, \half
2:  \butterfly
    dec left
    cpse left, zero
    rjmp 2b
    movw r28, r30
    dec blocks
    cpse blocks, zero
    rjmp 1b
    subi r29, hi8(4 * N)
.endm

FUNCTION(ring_ntt)
    save KEPT_ALL
    movw r28, r24
    cp r22, r24
    cpc r23, r25
    breq 1f
    set_pair 20, 4 * N
    call memcpy
1:  clr zero
    set_pair X_, twiddles + TWIDDLE_BYTES
    .irp half, 128, 64, 32, 16, 8, 4, 2, 1
        layer forward, 1, \half
    .endr
    leave KEPT_ALL

/* Four layers take 8 q to 128 q < 2^30. The scaling comes there, since it also reduces, and the
 * other four take its 4 q to 64 q. */
FUNCTION(ring_intt)
    save KEPT_ALL
    movw r28, r24
    clr zero
    set_pair X_, twiddles + (N - 1) * TWIDDLE_BYTES
    .irp half, 1, 2, 4, 8
        layer inverse, -1, \half
    .endr
    set_pair X_, twiddles
    load_twiddle
    clr left
3:  load FIRST, Y
    barrett
    store Y, RESULT
    dec left
    far_brne 3b
    subi r29, hi8(4 * N)
    set_pair X_, twiddles + (N / 16 - 1) * TWIDDLE_BYTES
    .irp half, 16, 32, 64, 128
        layer inverse, -1, \half
    .endr
    leave KEPT_ALL

/* A count of 256 is 0 in its low byte, which is as good. */
FUNCTION(ring_multiply)
    save KEPT_ALL
    movw r28, r24
    movw r30, r22
    .rept 4
        add r30, r20
        adc r31, r21
    .endr
    mov blocks, r18
    clr zero
1:  load FIRST, Y
    load SECOND, Z
    adiw r30, 4
    montgomery
    store Y, RESULT
    dec blocks
    far_brne 1b
    leave KEPT_ALL
