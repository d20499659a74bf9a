/* One multiplication of an Armv7-M ring, for timing it alone. Each routine comes with a twin that
 * does everything but the multiplication.
 *
 *   int64_t routine(int32_t x, const int32_t twiddle[2])
 *
 * As in Table 5 of "Barrett Multiplication for Dilithium on Embedded Devices", the operands start
 * as whole words in registers. So a routine that needs halves pays for splitting both operands,
 * although the transforms load their twiddles already split. */
#include "ring_arithmetic.h"

.macro split low, high
    uxth.w  \low, \high
    asr.w   \high, \high, #16
.endm

/* The result is the low word. */
.macro modular name, m, multiplies
    function \name
    \m\()_setup
    \m\()_load 0, 0
    .ifc \m, barrett_split
    ldr.w   quotient_high, [table, #4]
    .endif
    .ifc \m, montgomery_split
    ldr.w   factor_high, [table]
    .endif
    mov.w   r1, #0
    .if \multiplies
    .ifc \m, barrett_split
    split   quotient_low, quotient_high
    .endif
    .ifc \m, montgomery_split
    split   factor_low, factor_high
    .endif
    \m\()_multiply r0, 0
    .endif
    end_function \name
.endm

/* x times the twiddle's first word, in 64 bits. */
.macro wide name, p, multiplies
    function \name
    ldr.w   r3, [r1]
    mov.w   r1, r0
    .if \multiplies
    .ifc \p, products_split
    split   r0, r1
    split   r2, r3
    partial_products r0, r1, r4, r2, r3
    add_middle r0, r1, r4
    .else
    smull   r0, r1, r1, r3
    .endif
    .endif
    end_function \name
.endm

    modular modular_multiplication, RING_MULTIPLIER, 1
    modular modular_surroundings, RING_MULTIPLIER, 0
    wide long_multiplication, RING_PRODUCTS, 1
    wide long_surroundings, RING_PRODUCTS, 0
