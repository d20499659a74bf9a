#include "primes.h"
#include "small_ntt_define.h"

    define_small_ntt Q1, ROOT1, PQMCU_NAME(product_forward1), \
        PQMCU_NAME(product_narrow1), PQMCU_NAME(product_inverse1)
    define_small_ntt Q2, ROOT2, PQMCU_NAME(product_forward2), \
        PQMCU_NAME(product_narrow2), PQMCU_NAME(product_inverse2)

/* void product_join(int32_t out[256], const int32_t residues[2][256])
 *
 * r0 out    r1 residues    r2-r5 modulo Q1    r6-r9 modulo Q2    r10 the fraction of 1 / Q1
 * The end of the loop is on the stack. */
.macro quotient first, second
    sub.w   \second, \second, \first
    scale   \second, r10
.endm

    begin   PQMCU_NAME(product_join)
    add.w   r11, r0, #1024
    str.w   r11, [sp, #-4]!
    load_fraction r10, Q1_INVERSE
1:  add.w   r11, r1, #1024
    ldm.w   r1!, {r2-r5}
    ldm.w   r11, {r6-r9}
    quotient r2, r6
    quotient r3, r7
    quotient r4, r8
    quotient r5, r9
    movw    r11, #Q1
    mla     r2, r6, r11, r2
    mla     r3, r7, r11, r3
    mla     r4, r8, r11, r4
    mla     r5, r9, r11, r5
    move_four str.w, 0, 4
    next_group 16
    end_function PQMCU_NAME(product_join)
