/* encode.h, on groups of 16 coefficients, whose fields fill up to six words. */
#include "any_address.h"
#include "params.h"

#define FRACTION ((1 << 32) / Q) /* 0.41 too small */

/* Ends a turn of the loop over the groups. */
.macro next_group bytes, bits, coefficients
    adds    \bytes, #2 * \bits
    adds    \coefficients, #32
    cmp     \coefficients, lr
    bne     1b
.endm

/* Writing.
 *
 * r0 bytes    r1 coefficients    r2-r7 a run of them    r9 scratch    r8, r10, r11 constants
 * r12 the word so far    lr where r1 ends
 *
 * `shrink` leaves a field in the low bits of x. For a key that is x mod q. With 2^19 added, the
 * fraction x / q is a little too large for any x, and its product with q has the residue on top. */
#ifdef __ARM_FEATURE_DSP

.macro shrink_constants bits
    .if \bits == KEY_BITS
    constant r10, FRACTION
    movw    r11, #Q
    mov     r8, #1 << 19
    .else
    constant r10, (((1 << (32 + \bits)) + Q / 2) / Q)
    .endif
.endm

.macro shrink x, bits
    .if \bits == KEY_BITS
    mla     \x, r10, \x, r8
    umull   r9, \x, \x, r11
    .elseif 1 << \bits < Q / 2
    smmulr  \x, \x, r10
    .else
    smmlar  \x, \x, r10, \x /* r10 reads as 2^32 too small */
    .endif
.endm

#else

.macro shrink_constants bits
    constant r10, FRACTION
    movw    r11, #Q
.endm

/* The fraction is near enough to compress any x to 5 bits, and those of bounds.c to more. */
.macro shrink x, bits
    mul     \x, r10, \x
    .if \bits == KEY_BITS
    add     \x, \x, #1 << 19
    lsrs    \x, \x, #16
    mul     \x, r11, \x
    lsrs    \x, \x, #16
    .else
    add     \x, \x, #1 << (31 - \bits)
    lsrs    \x, \x, #32 - \bits
    .endif
.endm

#endif

/* Appends a field at bit .Lbit of the group. What lies above it is overwritten by the next. */
.macro append x, bits
    .set    .Lroom, 32 - .Lbit % 32
    .if \bits < .Lroom
    bfi     r12, \x, #32 - .Lroom, #\bits
    .else
    bfi     r12, \x, #32 - .Lroom, #.Lroom
    store_bytes 4, r12, r0, (.Lbit / 32 * 4), r9
    .if \bits > .Lroom
    lsr     r12, \x, #.Lroom
    .endif
    .endif
    .set    .Lbit, .Lbit + \bits
.endm

.macro write_run bits, first, numbers:vararg
    .irp n, \numbers
    ldrsh   r\n, [r1, #2 * (\first + \n - 2)]
    .endr
    .irp n, \numbers
    shrink  r\n, \bits
    append  r\n, \bits
    .endr
.endm

.macro writer name, bits
    function \name
    add     lr, r1, #2 * N
    shrink_constants \bits
    .balign 4
1:  .set    .Lbit, 0
    write_run \bits, 0, 2, 3, 4, 5, 6, 7
    write_run \bits, 6, 2, 3, 4, 5, 6
    write_run \bits, 11, 2, 3, 4, 5, 6
    .if \bits % 2
    store_bytes 2, r12, r0, (2 * \bits - 2), r9
    .endif
    next_group r0, \bits, r1
    end_function \name
.endm

writer PQMCU_NAME(encode_key), KEY_BITS
writer PQMCU_NAME(compress_u), U_BITS
writer PQMCU_NAME(compress_v), V_BITS
writer PQMCU_NAME(compress_message), 1

/* Reading.
 *
 * r0 coefficients    r1 bytes    r2-r7 the group's words    r8, r9 two fields    r10, r11 constants
 * r12 scratch        lr where r0 ends */

.macro load_group bits
    .irp n, 2, 3, 4, 5, 6, 7
    .if 2 * (\n - 1) <= \bits
    load_bytes 4, r\n, r1, (4 * (\n - 2)), r12
    .elseif 2 * (\n - 2) < \bits
    load_bytes 2, r\n, r1, (4 * (\n - 2)), r12
    .endif
    .endr
.endm

/* The field at bit `at` of these words. */
.macro extract x, bits, at, word, next, others:vararg
    .if \at >= 32
    extract \x, \bits, (\at - 32), \next, \others
    .elseif \at + \bits <= 32
    ubfx    \x, \word, #\at, #\bits
    .else
    lsr     \x, \word, #\at
    bfi     \x, \next, #32 - \at, #\at + \bits - 32
    .endif
.endm

/* Field n, decompressed into the top half of x, or for a key as it is. */
.macro field x, bits, n
    extract \x, \bits, ((\n) * \bits), r2, r3, r4, r5, r6, r7
    .if \bits != KEY_BITS
    mla     \x, \x, r10, r11
    .endif
.endm

.macro store_fields at, unused
    strh    r8, [r0, #\at]
    strh    r9, [r0, #\at + 2]
.endm

.macro store_tops at, unused
#ifdef __ARM_FEATURE_DSP
    pkhtb   r8, r9, r8, asr #16
    str     r8, [r0, #\at]
#else
    lsr     r8, r8, #16
    lsr     r9, r9, #16
    store_fields \at
#endif
.endm

/* Fields of up to 5 bits leave r6 and r7 free. */
.macro update_by_tops at, operation
    ldrsh   r6, [r0, #\at]
    ldrsh   r7, [r0, #\at + 2]
    \operation r8, r6, r8, lsr #16
    \operation r9, r7, r9, lsr #16
    store_fields \at
.endm

.macro reader name, bits, use, operation
    function \name
    .if \bits == KEY_BITS
    add     lr, r0, r2, lsl #1
    .else
    add     lr, r0, #2 * N
    constant r10, (Q << (16 - \bits))
    mov     r11, #1 << 15
    .endif
    .balign 4
1:  load_group \bits
    .irp n, 0, 2, 4, 6, 8, 10, 12, 14
    field   r8, \bits, \n
    field   r9, \bits, (\n + 1)
    \use    (2 * \n), \operation
    .endr
    next_group r1, \bits, r0
    end_function \name
.endm

reader PQMCU_NAME(decode_key), KEY_BITS, store_fields
reader PQMCU_NAME(decompress_u), U_BITS, store_tops
reader PQMCU_NAME(subtract_v), V_BITS, update_by_tops, sub
reader PQMCU_NAME(add_message), 1, update_by_tops, add
