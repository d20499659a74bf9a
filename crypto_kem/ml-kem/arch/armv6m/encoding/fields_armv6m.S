/* The functions of encode.h that write or read fields. Bytes may lie at any address, so they move
 * one at a time. Each loop takes eight fields, which fill as many bytes as a field has bits. The
 * assembler counts the fields in .Ln, the bytes in .Lbyte, and the bits held in .Lheld. */
#include "armv6m.h"
#include "params.h"

.macro begin_eight
    .set    .Ln, 0
    .set    .Lbyte, 0
    .set    .Lheld, 0
.endm

/* Writing. x floor(2^32 / q) is x / q as a fraction of 2^32, less 0.41 x. Its top bits are Compress:
 * for up to 5 bits from any coefficient, and for 10 or 11 from |x| <= (q + 1) / 2 + eta2. For a key,
 * q times its top 20 bits has the residue above bit 20.
 *
 * r0 the bytes           r2       bits held             r6  q                  r12  the rounding
 * r1 the coefficients    r3, r4   four coefficients     r7  floor(2^32 / q)    lr   the end of r1
 *                        r5       one of them */
.macro write_field bits
    muls    r5, r7, r5
    add     r5, r12
    .if \bits == KEY_BITS
    lsrs    r5, r5, #12
    muls    r5, r6, r5
    .endif
    .if .Lheld
    lsrs    r5, r5, #32 - \bits
    lsls    r5, r5, #.Lheld
    orrs    r2, r5
    .else
    lsrs    r2, r5, #32 - \bits
    .endif
    .set    .Lheld, .Lheld + \bits
    .rept .Lheld / 8
    strb    r2, [r0, #.Lbyte]
    .set    .Lbyte, .Lbyte + 1
    .set    .Lheld, .Lheld - 8
    .if .Lheld
    lsrs    r2, r2, #8
    .endif
    .endr
.endm

.macro writer name, bits
    entry \name
    push    {r4-r7, lr}
    ldr     r2, =2 * N
    adds    r2, r1, r2
    mov     lr, r2
    ldr     r2, =1 << (31 - \bits)
    mov     r12, r2
    ldr     r6, =Q
    ldr     r7, =(1 << 32) / Q
1:  begin_eight
    .rept 2
    ldm     r1!, {r3, r4}
    .irp pair, r3, r4
    sxth    r5, \pair
    write_field \bits
    asrs    r5, \pair, #16
    write_field \bits
    .endr
    .endr
    adds    r0, #\bits
    cmp     r1, lr
    bne     1b
    pop     {r4-r7, pc}
    end_entry \name
.endm

writer PQMCU_NAME(encode_key), KEY_BITS
writer PQMCU_NAME(compress_u), U_BITS
writer PQMCU_NAME(compress_v), V_BITS
writer PQMCU_NAME(compress_message), 1

/* Reading. Each field is decompressed, unless it is a key's, and goes to the macro `use`.
 *
 * r0 the coefficients    r2 their end    r4, r5 scratch    r7 the rounding
 * r1 the bytes           r3 bits held    r6 q */
.macro read_eight bits, use
    begin_eight
    .rept 8
    .rept (\bits - .Lheld + 7) / 8
    .if .Lheld
    ldrb    r4, [r1, #.Lbyte]
    lsls    r4, r4, #.Lheld
    orrs    r3, r4
    .else
    ldrb    r3, [r1, #.Lbyte]
    .endif
    .set    .Lbyte, .Lbyte + 1
    .set    .Lheld, .Lheld + 8
    .endr
    .set    .Lheld, .Lheld - \bits
    .if .Lheld
    lsls    r4, r3, #32 - \bits
    lsrs    r4, r4, #32 - \bits
    lsrs    r3, r3, #\bits
    decompress r4, \bits, \use
    .else
    decompress r3, \bits, \use
    .endif
    .set    .Ln, .Ln + 1
    .endr
    adds    r1, #\bits
.endm

.macro decompress y, bits, use
    .if \bits != KEY_BITS
    muls    \y, r6, \y
    adds    \y, \y, r7
    lsrs    \y, \y, #\bits
    .endif
    \use    \y
.endm

.macro store y
    strh    \y, [r0, #2 * .Ln]
.endm

.macro add_to y
    ldrh    r5, [r0, #2 * .Ln]
    adds    r5, r5, \y
    store   r5
.endm

.macro subtract_from y
    ldrh    r5, [r0, #2 * .Ln]
    subs    r5, r5, \y
    store   r5
.endm

.macro reader name, bits, use
    entry \name
    push    {r4-r7, lr}
    .if \bits == KEY_BITS
    lsls    r2, r2, #1
    .else
    ldr     r2, =2 * N
    ldr     r6, =Q
    ldr     r7, =1 << (\bits - 1)
    .endif
    adds    r2, r0, r2
1:  read_eight \bits, \use
    adds    r0, #16
    cmp     r0, r2
    bne     1b
    pop     {r4-r7, pc}
    end_entry \name
.endm

reader PQMCU_NAME(decode_key), KEY_BITS, store
reader PQMCU_NAME(decompress_u), U_BITS, store
reader PQMCU_NAME(subtract_v), V_BITS, subtract_from
reader PQMCU_NAME(add_message), 1, add_to

/* q - 1 - y is negative if and only if y is at least q. r0 gathers the signs. */
.macro gather_sign y
    subs    \y, r5, \y
    orrs    r0, \y
.endm

entry PQMCU_NAME(key_excess)
    push    {r4, r5, lr}
    movs    r1, r0
    ldr     r2, =KEY_BYTES
    adds    r2, r1, r2
    ldr     r5, =Q - 1
    movs    r0, #0
1:  read_eight KEY_BITS, gather_sign
    cmp     r1, r2
    bne     1b
    lsrs    r0, r0, #31
    pop     {r4, r5, pc}
end_entry PQMCU_NAME(key_excess)
