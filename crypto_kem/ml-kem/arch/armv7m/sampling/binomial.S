/* SamplePolyCBD for eta = 2, straight from the bit-interleaved state of common/keccak/armv7m.
 *
 * It only counts bits, so the even and the odd ones need never be put back in order. A lane gives
 * 16 coefficients. For each, either of its words has a bit that adds 1 and a bit that takes 1 away.
 *
 * r0 out           r1 the state    r2 its rotations    r3 where out ends
 * r4-r9 scratch    r10 a mask      r11, r12, lr `emit`'s */
#include "armv7m.h"
#include "keccak_rotations.h"
#include "params.h"

    .section .rodata.binomial, "a", %progbits
.Lrotations:
    .byte   KECCAK_ROTATIONS

/* `emit` writes or adds 16 coefficients. Each half-byte of r4 is an even one plus 2, and each of r5
 * the odd one after it. */
#ifdef __ARM_FEATURE_DSP

.macro emit_constants
    mov     r11, #0x0f0f0f0f
    mov     r12, #0x02020202
.endm

.macro widen add, pair, bytes:vararg
    .if \add
    sxtab16 \pair, \pair, \bytes
    .else
    sxtb16  \pair, \bytes
    .endif
.endm

/* Eight of them, by way of signed bytes. */
.macro emit_eight add, half_bytes, at
    and     r4, r11, \half_bytes
    and     r5, r11, \half_bytes, lsr #4
    .if \add
    ldr     r6, [r0, #\at]
    ldr     r7, [r0, #\at + 4]
    ldr     r8, [r0, #\at + 8]
    ldr     r9, [r0, #\at + 12]
    .endif
    ssub8   r4, r4, r12
    ssub8   r5, r5, r12
    widen   \add, r6, r4
    widen   \add, r7, r5
    widen   \add, r8, r4, ror #8
    widen   \add, r9, r5, ror #8
    str     r6, [r0, #\at]
    str     r7, [r0, #\at + 4]
    str     r8, [r0, #\at + 8]
    str     r9, [r0, #\at + 12]
.endm

.macro emit add
    pkhbt   r6, r4, r5, lsl #16
    pkhtb   lr, r5, r4, asr #16
    emit_eight \add, r6, 0
    emit_eight \add, lr, 16
.endm

#else

.macro emit_constants
.endm

.macro emit_one add, x, half_bytes, n
    .if \add
    sbfx    r12, \half_bytes, #4 * (\n), #4
    add     \x, r12
    .else
    sbfx    \x, \half_bytes, #4 * (\n), #4
    .endif
.endm

.macro emit add
    add     r4, r4, #0x66666666
    add     r5, r5, #0x66666666
    eor     r4, r4, #0x88888888 /* x + 8 becomes a signed x */
    eor     r5, r5, #0x88888888
    .irp n, 0, 2, 4, 6
    .if \add
    ldrsh   r6, [r0, #4 * \n]
    ldrsh   r7, [r0, #4 * \n + 2]
    ldrsh   r8, [r0, #4 * \n + 4]
    ldrsh   r9, [r0, #4 * \n + 6]
    .endif
    emit_one \add, r6, r4, \n
    emit_one \add, r7, r5, \n
    emit_one \add, r8, r4, (\n + 1)
    emit_one \add, r9, r5, (\n + 1)
    strh    r6, [r0, #4 * \n]
    strh    r7, [r0, #4 * \n + 2]
    strh    r8, [r0, #4 * \n + 4]
    strh    r9, [r0, #4 * \n + 6]
    .endr
.endm

#endif

/* Each two bits of the word become 1, plus the lower, minus the upper. */
.macro weigh word, rotation
    rors    \word, \rotation
    bic     \rotation, r10, \word, lsr #1
    and     \word, \word, r10
    add     \word, \rotation
.endm

.macro binomial name, add
    entry   \name, HOT
    push.w  {r0, r4-r11, lr}
    mov     r4, r1
    mov     r0, r1
    bl      PQMCU_NAME(keccak_permute)
    mov     r1, r4
    pop     {r0}
    address r2, .Lrotations
    add     r3, r0, #2 * N
    mov     r10, #0x55555555
    emit_constants
    .balign 4
1:  ldr     r6, [r1]
    ldr     r7, [r1, #4]
    ldrb    r4, [r2]
    ldrb    r5, [r2, #1]
    adds    r1, #8
    adds    r2, #2
    weigh   r6, r4
    weigh   r7, r5
    and     r4, r6, #0x33333333
    and     r5, r7, #0x33333333
    add     r4, r5
    bic     r6, r6, #0x33333333
    bic     r7, r7, #0x33333333
    lsrs    r5, r6, #2
    add     r5, r5, r7, lsr #2
    emit    \add
    adds    r0, #32
    cmp     r0, r3
    bne     1b
    end_function \name
.endm

#if ETA1 == 2
binomial PQMCU_NAME(sample_noise), 0
#endif
binomial PQMCU_NAME(sample_noise_add), 1
