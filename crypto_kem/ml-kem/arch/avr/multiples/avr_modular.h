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

.macro load_at pair, pointer, offset=0
    ldd \pair, \pointer + \offset
    ldd \pair + 1, \pointer + \offset + 1
.endm

.macro store_next pointer, pair
    st \pointer+, \pair
    st \pointer+, \pair + 1
.endm

/* Takes k q off any signed x, with k = round(20 high byte / 2^8) and 20 = round(2^16 / q). Out:
 * |x| < 2500. Both x and the scratch register k lie in r16 to r31. */
.macro reduce x, k
    ldi \k, 20
    muls \x + 1, \k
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
