/* Products in the NTT domain.
 *
 * A pair is a polynomial modulo X^2 - gamma, and two neighbours have opposite gammas. All the terms
 * of a pair add up in 32 bits, on top of the old sum, before the core's arithmetic.h reduces them.
 * With 0 <= a < 2^12 and |b| < RING_NTT_BOUND, four terms stay below 2^29. Out: |x| < 0.55 q.
 *
 * A result waits in r6 for the next pair's first loads, after which a store is free.
 *
 * r0 the sum    r1 a    r2 b    r3 gammas    r7-r12, lr arithmetic.h's    [sp] where r0 ends
 * r4 the sum of a0 b0    r5 that of a0 b1 + a1 b0    r6 that of a1 b1 */
#include "arithmetic.h"
#include "ring.h"
#include "twiddles.h"

#define UNROLLED 16 /* coefficients */

    .section .rodata.gammas, "a", %progbits
    .balign 2
.Lgammas:
    gammas

/* Adds to `count` coefficients of the sum `terms` products, whose operands lie a poly apart. */
.macro products count, terms
    add     lr, r0, #2 * \count
    push    {lr}
    product_constants
    .balign 4
1:  .set    .Lat, 0
    .rept   UNROLLED / 4
    pair_product \terms, .Lat, (.Lat / 4), mla
    pair_product \terms, (.Lat + 4), (.Lat / 4), mls
    .set    .Lat, .Lat + 8
    .endr
    store_previous .Lat
    adds    r0, #2 * UNROLLED
    adds    r1, #2 * UNROLLED
    adds    r2, #2 * UNROLLED
    adds    r3, #2 * UNROLLED / 4
    ldr     r4, [sp]
    cmp     r0, r4
    bne     1b
    add     sp, #4
.endm

function PQMCU_NAME(ring_dot), HOT
    address r3, .Lgammas
    products N, K
end_function PQMCU_NAME(ring_dot)

function PQMCU_NAME(ring_multiply_add), HOT
    address r4, .Lgammas
    add     r0, r0, r3, lsl #1
    add     r2, r2, r3, lsl #1
    add     r3, r4, r3, lsr #1
    products RING_RUN, 1
end_function PQMCU_NAME(ring_multiply_add)
