/* The transforms of small_ntt.h for one prime. For assembly.
 *
 * A product with a known w takes three instructions, after Plantard. With W = round(w 2^32 / q),
 * the word x W is the fraction x w / q modulo 1, off by at most |x| / 2. Its upper half, plus an
 * offset that makes up for the errors, times q, has x w modulo q in its upper half, centred. That
 * last shift is left to the next instruction. It holds for |x| <= (offset - 1) 2^17, where the
 * offset is floor(2^15 / q).
 *
 * r0 data    r1 source or table    r2-r9 coefficients, or four of them and the twiddles
 * r10 twiddle or end    r11 scratch    r12 q    lr offset */
#ifndef PQMCU_SMALL_NTT_DEFINE_H
#define PQMCU_SMALL_NTT_DEFINE_H

#include "armv7m.h"
#include "modular_symbols.h"

/* clang-format off */
#define FERMAT (.Lq == 257)

/* .LW = round(w 2^32 / q), half a word at a time. */
.macro set_fraction w
    .set .LW, (((\w) << 16) / .Lq << 16) + (((((\w) << 16) % .Lq << 16) + .Lq / 2) / .Lq)
.endm

.macro fraction w
    set_fraction \w
    .word .LW
.endm

.macro load_fraction register, w
    set_fraction \w
    constant \register, .LW
.endm

.macro begin name
    function \name
    movw    r12, #.Lq
    movw    lr, #32768 / .Lq
.endm

/* The upper half of r11 = x w. */
.macro product x, w
    mul     r11, \x, \w
    add.w   r11, lr, r11, asr #16
    mul     r11, r11, r12
.endm

.macro scale x, w
    product \x, \w
    asr.w   \x, r11, #16
.endm

/* (u, v) = (u + w v, u - w v), for w in a register, w = 1, and w = 2^bits unreduced. */
.macro butterfly u, v, w
    product \v, \w
    sub.w   \v, \u, r11, asr #16
    add.w   \u, \u, r11, asr #16
.endm

.macro shift_butterfly u, v, bits
    add.w   \u, \u, \v, lsl #\bits
    sub.w   \v, \u, \v, lsl #\bits + 1
.endm

.macro move_eight move, base, first, stride
    .set .Lat, \first
    .irp x, r2, r3, r4, r5, r6, r7, r8, r9
    \move   \x, [\base, #.Lat]
    .set .Lat, .Lat + \stride
    .endr
.endm

.macro move_four move, first, stride
    .set .Lat, \first
    .irp x, r2, r3, r4, r5
    \move   \x, [r0, #.Lat]
    .set .Lat, .Lat + \stride
    .endr
.endm

/* Ends a loop that has no register to spare, and keeps its end on the stack. */
.macro next_group step
    add.w   r0, r0, #\step
    ldr.w   r11, [sp]
    cmp.w   r0, r11
    bne.w   1b
    add.w   sp, sp, #4
.endm

/* ---- Forward: Cooley-Tukey, three layers and then twice two. */

/* The butterflies of block n < 8. Modulo 257 the root is one whose 16th power is 2. */
.macro known_block n, u0, v0, u1, v1, u2, v2, u3, v3
    .if FERMAT
    .set .Lshift, (\n & 1) * 4 + (\n & 2) + \n / 4
    .else
    set_twiddle .Lw, .Lroot, \n
    load_fraction r10, .Lw
    .endif
    known_butterfly \u0, \v0
    known_butterfly \u1, \v1
    known_butterfly \u2, \v2
    known_butterfly \u3, \v3
.endm

.macro known_butterfly u, v
    .ifnb \u
    .if FERMAT
    shift_butterfly \u, \v, .Lshift
    .else
    butterfly \u, \v, r10
    .endif
    .endif
.endm

/* Two layers on r2-r5, with the twiddles in r6-r8. */
.macro two_layers
    butterfly r2, r4, r6
    butterfly r3, r5, r6
    butterfly r2, r3, r7
    butterfly r4, r5, r8
.endm

/* The blocks of 4 `stride` bytes, from r0 on. With `reduces`, r9 holds the fraction of 1. */
.macro forward_pass stride, reduces
    add.w   r10, r0, #1024
1:  ldm.w   r1!, {r6-r8}
    .set .Lfirst, 0
    .rept \stride / 4
    move_four ldr.w, .Lfirst, \stride
    two_layers
    .if \reduces
    .irp x, r2, r3, r4, r5
    scale   \x, r9
    .endr
    .endif
    move_four str.w, .Lfirst, \stride
    .set .Lfirst, .Lfirst + 4
    .endr
    add.w   r0, r0, #4 * \stride
    cmp.w   r0, r10
    bne.w   1b
.endm

.macro forward_table first
    .set .Ln, \first
    .rept \first
    .irp n, .Ln, 2*.Ln, 2*.Ln+1
    set_twiddle .Lw, .Lroot, \n
    fraction .Lw
    .endr
    .set .Ln, .Ln + 1
    .endr
.endm

.macro define_forward name
    begin   \name
    add.w   r11, r0, #128
    str.w   r11, [sp, #-4]!
1:  move_eight ldr.w, r1, 0, 128
    known_block 1, r2, r6, r3, r7, r4, r8, r5, r9
    known_block 2, r2, r4, r3, r5
    known_block 3, r6, r8, r7, r9
    known_block 4, r2, r3
    known_block 5, r4, r5
    known_block 6, r6, r7
    known_block 7, r8, r9
    move_eight str.w, r0, 0, 128
    add.w   r1, r1, #4
    next_group 4
    sub.w   r0, r0, #128
    adr.w   r1, 2f
    forward_pass 32, 0
    sub.w   r0, r0, #1024
    .if FERMAT
    load_fraction r9, 1
    .endif
    forward_pass 8, FERMAT
    end_function \name
2:  forward_table 8
    forward_table 32
.endm

/* r0 out    r1 in    r2-r5 two pairs    r6 zeta    r7 end    r8 table    r9 the fraction of 1 */
.macro narrow_pair b0, b1, first
    product \b1, r6
    asr.w   r10, r11, #16
    scale   \b0, r9
    scale   \b1, r9
    strh.w  \b0, [r0, #\first]
    strh.w  \b1, [r0, #\first + 2]
    strh.w  r10, [r0, #\first + 4]
.endm

.macro define_narrow name
    begin   \name
    add.w   r7, r1, #1024
    adr.w   r8, 2f
    load_fraction r9, 1
1:  ldr.w   r6, [r8], #4
    ldm.w   r1!, {r2-r5}
    narrow_pair r2, r3, 0
    rsb.w   r6, r6, #0
    narrow_pair r4, r5, 6
    add.w   r0, r0, #12
    cmp.w   r1, r7
    bne.w   1b
    end_function \name
2:
    .set .Ln, 64
    .rept 64
    set_twiddle .Lw, .Lroot, .Ln
    fraction .Lw
    .set .Ln, .Ln + 1
    .endr
.endm

/* ---- Inverse: a cyclic transform by decimation in time, so that its butterflies are the same and
 * the first twiddles are trivial. A twist by root^-i / 128 then ends it, and reduces. */

/* root^-exponent */
.macro set_inverse_power exponent
    set_power .Lw, .Lroot, (256-(\exponent))
.endm

/* A transform of size 8 on r2-r9. */
.macro first_layers
    shift_butterfly r2, r3, 0
    shift_butterfly r4, r5, 0
    shift_butterfly r6, r7, 0
    shift_butterfly r8, r9, 0
    shift_butterfly r2, r4, 0
    shift_butterfly r6, r8, 0
    shift_butterfly r2, r6, 0
    .if FERMAT
    /* The roots of order 4 and 8 are -16 and -64. As 64 (r7 - 16 r9) = 4 (16 r7 + r9), and
     * 4 (r7 + 16 r9) stands as it is, no value grows more than 170-fold. */
    sub.w   r3, r3, r5, lsl #4
    add.w   r5, r3, r5, lsl #5
    sub.w   r4, r4, r8, lsl #4
    add.w   r8, r4, r8, lsl #5
    add.w   r11, r9, r7, lsl #4
    add.w   r10, r7, r9, lsl #4
    add.w   r7, r3, r11, lsl #2
    sub.w   r3, r3, r11, lsl #2
    add.w   r9, r5, r10, lsl #2
    sub.w   r5, r5, r10, lsl #2
    .else
    set_inverse_power 64
    load_fraction r10, .Lw
    butterfly r3, r5, r10
    butterfly r7, r9, r10
    butterfly r4, r8, r10
    set_inverse_power 32
    load_fraction r10, .Lw
    butterfly r3, r7, r10
    set_inverse_power 96
    load_fraction r10, .Lw
    butterfly r5, r9, r10
    .endif
.endm

/* Two layers at distances of `pairs` and twice that. They run down the table in r6-r8. */
.macro later_layers
    butterfly r2, r3, r6
    butterfly r4, r5, r6
    butterfly r2, r4, r7
    butterfly r3, r5, r8
.endm

.macro later_twiddles i, pairs
    .irp exponent, 128/\pairs*\i, 64/\pairs*\i, 64/\pairs*\i+64
    set_inverse_power \exponent
    fraction .Lw
    .endr
.endm

.macro define_inverse name
    /* The sums are too large for the usual product. But x q^-1 modulo 2^32 is the fraction of
     * -x 2^-32, off by just x / q. The twist takes that factor out again. */
    .set .Lq_inverse, .Lq
    .rept 4
    .set .Lq_inverse, (.Lq_inverse * ((2 - .Lq * .Lq_inverse) & 0xffffffff)) & 0xffffffff
    .endr
    .if FERMAT
    set_power .Lscale, 128, (.Lq-2)
    .else
    set_power .Lscale, 2, (32-7)
    .set .Lscale, .Lq - .Lscale
    .endif

    begin   \name
    add.w   r11, r0, #1024
    str.w   r11, [sp, #-4]!
1:
    .irp first, 0, 4
    move_eight ldr.w, r0, \first, 8
    .ifeq FERMAT
    constant r10, .Lq_inverse
    .irp x, r2, r3, r4, r5, r6, r7, r8, r9
    scale   \x, r10
    .endr
    .endif
    first_layers
    move_eight str.w, r0, \first, 8
    .endr
    next_group 64

    sub.w   r0, r0, #1024
    adr.w   r1, 2f
    add.w   r10, r0, #64
1:  ldm.w   r1!, {r6-r8}
    .irp first, 0, 4, 256, 260, 512, 516, 768, 772
    move_four ldr.w, \first, 64
    later_layers
    move_four str.w, \first, 64
    .endr
    add.w   r0, r0, #8
    cmp.w   r0, r10
    bne.w   1b

    sub.w   r0, r0, #64
    add.w   r10, r0, #256
1:
    .irp first, 0, 4
    ldr.w   r6, [r1]
    ldr.w   r7, [r1, #4]
    ldr.w   r8, [r1, #8]
    move_four ldr.w, \first, 256
    later_layers
    ldr.w   r6, [r1, #12]
    ldr.w   r7, [r1, #16]
    ldr.w   r8, [r1, #20]
    ldr.w   r9, [r1, #24]
    scale   r2, r6
    scale   r3, r7
    scale   r4, r8
    scale   r5, r9
    move_four str.w, \first, 256
    .endr
    add.w   r0, r0, #8
    add.w   r1, r1, #28
    cmp.w   r0, r10
    bne.w   1b
    end_function \name

2:
    .set .Li, 0
    .rept 8
    later_twiddles .Li, 8
    .set .Li, .Li + 1
    .endr
    .set .Li, 0
    .rept 32
    later_twiddles .Li, 32
    .irp quarter, 0, 32, 64, 96
    set_inverse_power .Li+\quarter
    fraction (.Lw*.Lscale%.Lq)
    .endr
    .set .Li, .Li + 1
    .endr
.endm

/* `root` has order 256 modulo q. The rest are the names of the three functions. */
.macro define_small_ntt q, root, forward, narrow, inverse
    .set .Lq, \q
    .set .Lroot, \root
    define_forward \forward
    define_narrow \narrow
    define_inverse \inverse
.endm

#endif
