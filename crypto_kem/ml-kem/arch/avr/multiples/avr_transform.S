/* The transforms. The layer with halves of 128 stands alone, and the other six go in twos.
 *
 *   r0, r1  products    r2, r3  zero, thirteen    r14, r15  turns and blocks left    Y  the data
 *   r4 to r9, r16 to r21  three twiddles: `outer` for a block, `left` and `right` for its halves
 *   r22, r23  `x`, what is multiplied    r10 to r13, r24 to r27, Z  five more values
 *
 * Between blocks Z reads the twiddles, and within one its place is on the stack. */
#include "avr_modular.h"
#include "avr_roots.h"

#define outer 4
#define left 6
#define right 8
#define u 10
#define v 12
#define turns 14
#define blocks 15
#define x 22
#define s 24
#define t 26
#define p 30

/* A constant c is one multiple for each byte of the other operand: 2^8 c modulo q in [0, q), and
 * this many registers further on 2^16 c modulo q, within q / 2 of zero. */
#define HIGH 12

/* out = x c modulo q, for any signed x. The low byte and the reduction give at most 3315 in size,
 * and the high byte 1664 / 2^8 times its own: |out| <= 3323 + |x| / 39. The pair `low` is lost. */
.macro times out, c, low
    mul x, \c + 1
    movw \out, r0
    muls x + 1, \c + HIGH + 1
    add16 \out, 0
    mul x, \c
    movw \low, r0
    mulsu x + 1, \c + HIGH
    sbc \out + 1, zero
    add16 \low, 0
    adc \out + 1, zero
    add \out, \low + 1
    adc \out + 1, zero
    mul \low, thirteen
    sub16 \out, 0
.endm

.macro read_twiddles constants:vararg
    .irp c, \constants
        .irp n, 0, 1, HIGH, HIGH + 1
            lpm \c + \n, Z+
        .endr
    .endr
.endm

/* Y is `moved` bytes past the first coefficient of a turn, which the assembler keeps track of. */
.set moved, 0

.macro move_to offset
    add_pair Y_, \offset - moved
    .set moved, \offset
.endm

/* Brings coefficient n of a turn within reach of a displacement. */
.macro reach n
    .set offset, 2 * apart * \n
    .if offset < moved || offset - moved > 62
        move_to offset
    .endif
.endm

.macro get pair, n
    reach \n
    load_at \pair, Y, (offset - moved)
.endm

.macro put pair, n
    reach \n
    std Y + offset - moved, \pair
    std Y + offset - moved + 1, \pair + 1
.endm

.macro count register, number
    ldi x, lo8(\number)
    mov \register, x
.endm

/* One turn for each of the first `distance` coefficients at Y. A turn's own lie that far apart. */
.macro block distance, turn
    .set apart, \distance
    count turns, apart
.Lturn\@:
    \turn
    move_to 2
    .set moved, 0
    dec turns
    far_brne .Lturn\@
.endm

/* Y ends where it began. */
.macro two_layers quarter, turn
    count blocks, N / 4 / \quarter
.Lblock\@:
    read_twiddles outer, left, right
    save r30, r31
    block \quarter, \turn
    restore r30, r31
    add_pair Y_, 6 * \quarter
    dec blocks
    far_brne .Lblock\@
    subi r29, hi8(2 * N)
.endm

.macro begin table
    .pushsection .progmem.\table, "a", @progbits
.Ltable\@:
    \table
    .popsection
    save KEPT_ALL
    set_constants 16
    movw r28, r24
    set_pair Z_, .Ltable\@
.endm

/* difference = sum - other, and then sum += other. */
.macro split sum, difference, other
    movw \difference, \sum
    sub16 \difference, \other
    add16 \sum, \other
.endm

.macro forward_two
    get x, 1
    times t, outer, s
    get x, 0
    split x, s, t
    put x, 0
    put s, 1
.endm

.macro forward_four
    get x, 3
    times t, outer, s
    get x, 1
    split x, p, t
    times u, left, s
    movw x, p
    times v, right, s
    get x, 2
    times t, outer, s
    get x, 0
    split x, p, t
    split x, s, u
    put x, 0
    put s, 1
    split p, s, v
    put p, 2
    put s, 3
.endm

/* Each layer takes a bound x to 3323 + 40 x / 39, and so seven take q to under 29,400. Noise comes
 * to under 25,200. */
FUNCTION(ring_ntt)
    begin forward_table
    read_twiddles outer
    block (N / 2), forward_two
    subi r29, hi8(N)
    .irp quarter, 32, 8, 2
        two_layers \quarter, forward_four
    .endr
    leave KEPT_ALL

/* In: |x| <= 7,600, so that a sum of four fits. Out: the same, since that sum is reduced, and the
 * next largest is one of two products, each at most 3323 + 15,200 / 39. */
.macro inverse_four
    get t, 0
    get p, 1
    split p, x, t
    times u, left, t
    get t, 2
    get s, 3
    split s, x, t
    times v, right, t
    split s, x, p
    times p, outer, t
    put p, 2
    reduce s, t
    split v, x, u
    times p, outer, t
    put p, 3
    put v, 1
    put s, 0
.endm

/* Here `left` is 1 / 128, and `right` the twiddle over 128. */
.macro inverse_two
    get t, 0
    get s, 1
    split s, x, t
    times u, right, t
    put u, 1
    movw x, s
    times u, left, t
    put u, 0
.endm

/* The last layer takes 15,200 to under 3,800. */
FUNCTION(ring_intt)
    begin inverse_table
    .irp quarter, 2, 8, 32
        two_layers \quarter, inverse_four
    .endr
    read_twiddles left, right
    block (N / 2), inverse_two
    leave KEPT_ALL

/* Times 2^16, plus 2 q. */
.macro prepare_two
    .irp n, 0, 1
        load_at x, Y
        times s, outer, t
        add_pair s, 2 * Q
        store_next Y, s
    .endr
.endm

FUNCTION(ring_prepare)
    begin radix_table
    read_twiddles outer
    count turns, N / 2
1:  prepare_two
    dec turns
    brne 1b
    leave KEPT_ALL
