/* The transforms, a layer at a time.
 *
 *   r0, r1    products    r2, r3    zero, thirteen    r4, r5  the next twiddle
 *   r6, r7    `low`       r8, r9    the polynomial    r10, r11  bytes in half a block
 *   r12       blocks left    r13    blocks in this layer
 *   r16 to r19  a twiddle    r20 to r23  two coefficients    r24, r25  a product
 *   r26       turns left     Y, Z   the low and the high half of a block */
#include "avr_modular.h"
#include "avr_roots.h"

#define next 4
#define low 6
#define start 8
#define half 10
#define blocks_left 12
#define blocks 13
#define w 16
#define a 20
#define b 22
#define product 24
#define turns 26
#define USED 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 17, 28, 29

#define TWIDDLE_BYTES 4
#define INVERSE_OF_128 (Q - (Q - 1) / 128)
#define FIRST_ZETA 1729 /* 17^64 */

    .section .progmem.twiddles, "a", @progbits
zetas:
    zeta_table
zetas_end:

.macro begin twiddle, half_bytes
    save USED
    set_constants 16
    movw start, r24
    set_pair 24, \twiddle
    movw next, r24
    set_pair 24, \half_bytes
    movw half, r24
    ldi r24, N / (\half_bytes)
    mov blocks, r24
.endm

/* Two butterflies a turn, with Y and Z at a block's halves. */
.macro block butterfly:vararg
    movw r30, r28
    add16 30, half
    movw turns, half
    lsr turns + 1
    ror turns
    lsr turns
.Lturn\@:
    \butterfly
    \butterfly
    dec turns
    far_brne .Lturn\@
.endm

/* `step` is 1 or -1: the way through the twiddles. */
.macro layer step, butterfly:vararg
    movw r28, start
    mov blocks_left, blocks
.Lblock\@:
    movw r30, next
    .irp n, 0, 1, 2, 3
        lpm w + \n, Z+
    .endr
    .if \step < 0
        sbiw r30, 2 * TWIDDLE_BYTES
    .endif
    movw next, r30
    block \butterfly
    movw r28, r30
    dec blocks_left
    far_brne .Lblock\@
.endm

.macro forward
    load_at a, Y
    load_at b, Z
    times product, b, w, low
    movw b, a
    add16 a, product
    sub16 b, product
    store_next Y, a
    store_next Z, b
.endm

/* Each layer takes a bound x to 3323 + 40 x / 39, and so seven take q to under 29,400. Noise comes
 * to under 25,200. */
FUNCTION(ring_ntt)
    begin zetas, N
1:  layer 1, forward
    lsl blocks
    lsr half + 1
    ror half
    sbrs blocks, 7
    rjmp 1b
    leave USED

/* b = b - a and a = a + b. */
.macro difference_and_sum
    load_at product, Y
    load_at b, Z
    movw a, b
    add16 a, product
    sub16 b, product
.endm

.macro inverse reduced
    difference_and_sum
    times product, b, w, low
    .if \reduced
        reduce a, b
    .endif
    store_next Y, a
    store_next Z, product
.endm

.macro inverse_scaled
    difference_and_sum
    set_multiples w, INVERSE_OF_128
    times product, a, w, low
    store_next Y, product
    set_multiples w, (INVERSE_OF_128 * FIRST_ZETA % Q)
    times product, b, w, low
    store_next Z, product
.endm

/* Sums double, and are reduced in the second and the fifth layer. In: |x| < 6,000. The layers leave
 * at most 12,000; 3,940; 7,880; 15,760; 4,140; 8,280 and 3,750. */
FUNCTION(ring_intt)
    begin (zetas_end - TWIDDLE_BYTES), 4
1:  sbrc blocks, 5
    rjmp 2f
    sbrc blocks, 2
    rjmp 2f
    layer -1, inverse 0
    rjmp 3f
2:  layer -1, inverse 1
3:  lsl half
    rol half + 1
    lsr blocks
    sbrs blocks, 0
    rjmp 1b
    movw r28, start
    block inverse_scaled
    leave USED

/* Times 2^16, plus 2 q. */
FUNCTION(ring_prepare)
    save 2, 3, 16, 17
    set_constants 16
    set_multiples w, ((1 << 16) % Q)
    movw r30, r24
    ldi turns, N / 2
1:  .rept 2
        load_at a, Z
        times product, a, w, b
        add_pair product, 2 * Q
        store_next Z, product
    .endr
    dec turns
    brne 1b
    leave 2, 3, 16, 17
