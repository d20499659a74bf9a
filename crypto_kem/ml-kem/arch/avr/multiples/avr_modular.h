/* Arithmetic modulo q = 13 * 2^8 + 1 on pairs of registers, each named by its first.
 *
 * Since q is 1 modulo 2^8, subtracting q times a number's lowest byte clears that byte: a step of
 * Montgomery's reduction is one `mul`. The macros use r0 and r1, and read `zero` and `thirteen`. */
#ifndef PQMCU_ML_KEM_AVR_MODULAR_H
#define PQMCU_ML_KEM_AVR_MODULAR_H

#include "avr.h"
#include "params.h"

// clang-format off
#define zero 2
#ifndef thirteen
#define thirteen 3
#endif

/* Sets those two, through a register from r16 up. */
.macro set_constants through
    clr zero
    ldi \through, Q >> 8
    mov thirteen, \through
.endm

.macro add16 to, from
    add \to, \from
    adc \to + 1, \from + 1
.endm

.macro sub16 to, from
    sub \to, \from
    sbc \to + 1, \from + 1
.endm

.macro load_at pair, pointer, offset=0
    ldd \pair, \pointer + \offset
    ldd \pair + 1, \pointer + \offset + 1
.endm

.macro store_next pointer, pair
    st \pointer+, \pair
    st \pointer+, \pair + 1
.endm

/* A constant c is held as one multiple for each byte of the other operand: 2^8 c modulo q in
 * [0, q), then 2^16 c modulo q within q / 2 of zero. */
#define LOW_MULTIPLE(c) (((c) << 8) % Q)
#define HIGH_MULTIPLE(c) ((((c) << 16) + Q / 2) % Q - Q / 2)

.macro set_multiples w, c
    set_pair \w, LOW_MULTIPLE(\c)
    set_pair (\w + 2), HIGH_MULTIPLE(\c)
.endm

/* out = x c modulo q, for any signed x. The low byte and the reduction give at most 3315 in size,
 * and the high byte 1664 / 2^8 times its own: |out| <= 3323 + |x| / 39. The four registers of w
 * and those of x lie in r16 to r23. The pair `low` is scratch. */
.macro times out, x, w, low
    mul \x, \w + 1
    movw \out, r0
    muls \x + 1, \w + 3
    add16 \out, 0
    mul \x, \w
    movw \low, r0
    mulsu \x + 1, \w + 2
    sbc \out + 1, zero
    add16 \low, 0
    adc \out + 1, zero
    add \out, \low + 1
    adc \out + 1, zero
    mul \low, thirteen
    sub16 \out, 0
.endm

/* Takes k q off any signed x, with k = round(20 high byte / 2^8) and 20 = round(2^16 / q). Out:
 * |x| < 2500. Both x and the scratch register k lie in r16 to r23. */
.macro reduce x, k
    ldi \k, 20
    mulsu \x + 1, \k
    lsl r0
    adc r1, zero
    mov \k, r1
    mul \k, thirteen
    sub \x, \k
    sbc \x + 1, r0
    lsl \k
    adc \x + 1, zero
.endm
// clang-format on

#endif
