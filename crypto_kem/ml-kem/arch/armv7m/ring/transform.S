/* The NTT and its inverse.
 *
 * Coefficients 2n and 2n + 1 meet the same twiddles, so this is a transform of 128 pairs. They are
 * laid out as 8 blocks of 16: three layers run down each column, and four within each block. The
 * core's arithmetic.h says whether a register holds a pair or half of one.
 *
 * r0 the column or block    r2-r9    its values       r12 a twiddle
 * r1 its twiddles           r10, r11 arithmetic.h's   lr  a ninth value    [sp] where r0 ends */
#include "arithmetic.h"
#include "twiddles.h"

#define PAIR 4 /* bytes */
#define BLOCK (16 * PAIR)

.macro twiddle index
    ldr     r12, [r1, #4 * (\index)]
.endm

/* Makes r2-r9 stand for the values from this byte on, `step` bytes apart. */
.macro view at, step
    .set    .Lfirst, \at - 2 * \step
    .set    .Lstep, \step
.endm

.macro fetch
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9
    load_value r\n, (.Lfirst + \n * .Lstep)
    .endr
.endm

.macro put numbers:vararg
    .irp n, \numbers
    store_value r\n, (.Lfirst + \n * .Lstep)
    .endr
.endm

.macro keep numbers:vararg
.endm

.macro butterfly a, b
    product r\b
    spread  r\a, r\b
.endm

/* The first block of each layer, whose twiddle may be known to be 1. */
.macro leading is_one, index, a, b, others:vararg
    .if \is_one
    sum_and_difference r\a, r\b
    .else
    .if \index >= 0
    twiddle \index
    .endif
    butterfly \a, \b
    .endif
    .ifnb \others
    leading \is_one, -1, \others
    .endif
.endm

/* Takes eight values through three layers, with the seven twiddles from `first` on. It does
 * `finish` to each straight after a load, where a store is free. */
.macro three_layers first, ones, finish, a, b, c, d, e, f, g, h
    leading \ones, \first, \a, \e, \b, \f, \c, \g, \d, \h

    leading \ones, (\first + 1), \a, \c, \b, \d
    twiddle (\first + 2)
    butterfly \e, \g
    butterfly \f, \h

    leading \ones, (\first + 3), \a, \b
    twiddle (\first + 4)
    \finish \a, \b
    butterfly \c, \d
    twiddle (\first + 5)
    \finish \c, \d
    butterfly \e, \f
    twiddle (\first + 6)
    \finish \e, \f
    butterfly \g, \h
    \finish \g, \h
.endm

/* Runs `body` on each column or block, and leaves r0 as it was. */
.macro pass body, count, step, twiddles_each
    add     lr, r0, #\count * \step
    str     lr, [sp]
    .balign 4
1:  .irp part, PARTS_OF_PAIR
    \body   \part
    .endr
    adds    r0, #\step
    .if \twiddles_each
    adds    r1, #4 * \twiddles_each
    .endif
    ldr     lr, [sp]
    cmp     r0, lr
    bne     1b
    sub     r0, r0, #\count * \step
.endm

.macro transform name, table
    .section .rodata.\table, "a", %progbits
    .balign 4
.L\table:
    \table
    function \name, HOT
    sub     sp, #4
    address r1, .L\table
    transform_constants
.endm

.macro end_transform name
    add     sp, #4
    end_function \name
.endm

/* Each layer adds at most (q + 1) / 2 to a value, so none needs a reduction. */

.macro forward_column at
    view    \at, BLOCK
    fetch
    three_layers 0, 0, put, 2, 3, 4, 5, 6, 7, 8, 9
.endm

/* The first layer leaves the upper half in registers, and stores the lower one for later. */
.macro forward_block at
    view    (\at + 8 * PAIR), PAIR
    fetch
    twiddle 0
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9
    product r\n
    load_value lr, (\at + (\n - 2) * PAIR)
    spread  lr, r\n
    store_value lr, (\at + (\n - 2) * PAIR)
    .endr
    three_layers 1, 0, put, 2, 3, 4, 5, 6, 7, 8, 9
    view    \at, PAIR
    fetch
    three_layers 8, 0, put, 2, 3, 4, 5, 6, 7, 8, 9
.endm

transform PQMCU_NAME(ring_ntt), forward_twiddles
    pass    forward_column, 16, PAIR, 0
    adds    r1, #4 * 7
    pass    forward_block, 8, BLOCK, 15
end_transform PQMCU_NAME(ring_ntt)

/* The inverse is a cyclic transform by decimation in time, which has the same butterflies, and then
 * a product of pair n with 1 / (128 * 17^n). A sum comes with |x| < 0.55 q. Three layers whose
 * twiddles are 1 may make that 4.4 q, and the other four add (q + 1) / 2 each. */

.macro inverse_block at
    view    \at, PAIR
    fetch
    three_layers 0, 1, put, 2, 6, 4, 8, 3, 7, 5, 9
    view    (\at + 8 * PAIR), PAIR
    fetch
    three_layers 0, 1, keep, 2, 6, 4, 8, 3, 7, 5, 9
    twiddle 7
    join_halves \at, 2, 3, 4, 5, 6, 7, 8, 9
.endm

/* The fourth layer, with the upper half in registers. */
.macro join_halves at, n, next, others:vararg
    product r\n
    load_value lr, (\at + (\n - 2) * PAIR)
    .ifnb \next
    twiddle (7 + \next - 2)
    .endif
    spread  lr, r\n
    store_value lr, (\at + (\n - 2) * PAIR)
    put     \n
    .ifnb \next
    join_halves \at, \next, \others
    .endif
.endm

.macro untwist n, next, others:vararg
    scale   r\n
    .ifnb \next
    twiddle (7 + \next - 2)
    put     \n
    untwist \next, \others
    .else
    put     \n
    .endif
.endm

.macro inverse_column at
    view    \at, BLOCK
    fetch
    three_layers 0, 0, keep, 2, 6, 4, 8, 3, 7, 5, 9
    twiddle 7
    untwist 2, 3, 4, 5, 6, 7, 8, 9
.endm

transform PQMCU_NAME(ring_intt), inverse_twiddles
    pass    inverse_block, 8, BLOCK, 0
    adds    r1, #4 * 15
    pass    inverse_column, 16, PAIR, 15
end_transform PQMCU_NAME(ring_intt)
