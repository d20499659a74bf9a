/* toeplitz.h for the AVR. A product modulo 2^16 is three muls and four additions: ten cycles. */
#include "avr.h"
#include "toeplitz.h"

/* The leaf is cut into blocks of 4 rows and 8 columns, which the registers just hold. Each of a
 * block's 11 diagonals is loaded once. With no register left to count, T tells which half of the
 * columns it is, and the rows are unrolled.
 *
 * r2-r17 eight words of v    r18-r25 four of the sum    r26, r27 a diagonal    Y sum    Z t */

.macro term sum, v
    mul     \v, r26
    add     \sum, r0
    adc     \sum + 1, r1
    mul     \v, r27
    add     \sum + 1, r0
    mul     \v + 1, r26
    add     \sum + 1, r0
.endm

/* Z is at the lowest-numbered diagonal that these columns meet. */
.macro block first_row
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ldd     18 + \n, Y + 2 * \first_row + \n
    .endr
    .irp diagonal, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
    ldd     r26, Z + 2 * (\first_row + \diagonal)
    ldd     r27, Z + 2 * (\first_row + \diagonal) + 1
    .irp row, 0, 1, 2, 3
    .set .Lcolumn, \row + 7 - \diagonal
    .if .Lcolumn >= 0 && .Lcolumn < 8
    term    18+2*\row, 2+2*.Lcolumn
    .endif
    .endr
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    std     Y + 2 * \first_row + \n, 18 + \n
    .endr
.endm

    begin_function toeplitz_leaf
    save    KEPT_ALL
    movw    r28, r24
    movw    r30, r22
    adiw    r30, 16
    movw    r26, r20
    set
1:
    .irp r, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
    ld      \r, X+
    .endr
    push    r26
    push    r27
    .irp first_row, 0, 4, 8, 12
    block   \first_row
    .endr
    pop     r27
    pop     r26
    brtc    2f
    clt
    sbiw    r30, 16
    rjmp    1b
2:  leave   KEPT_ALL

/* X a    Y out    Z b    r18 count    r20, r21 the caller's Y    r22-r25 two words */
.macro define_sum name, low, high
    begin_function \name
    movw    r26, r22
    movw    r30, r20
    movw    r20, r28
    movw    r28, r24
1:
    .rept 8
    ld      r22, X+
    ld      r23, X+
    ld      r24, Z+
    ld      r25, Z+
    \low    r22, r24
    \high   r23, r25
    st      Y+, r22
    st      Y+, r23
    .endr
    subi    r18, 8
    far_brne 1b
    movw    r28, r20
    ret
.endm

    define_sum toeplitz_add, add, adc
    define_sum toeplitz_subtract, sub, sbc
