/* What AVR assembly shares.
 *
 * avr-gcc passes arguments in r25:r24, r23:r22, r21:r20 and so on down. A function keeps r2 to r17,
 * r28 and r29, and returns with r1 = 0. */
#ifndef PQMCU_AVR_H
#define PQMCU_AVR_H

#include "namespace.h"

// clang-format off
#define FUNCTION(name) begin_function PQMCU_NAME(name)

/* Each function has a section of its own, so that the linker can drop it. */
.macro begin_function name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
\name:
.endm

/* `restore` and `leave` take the registers of `save` in the same order. */
.macro save registers:vararg
    .irp r, \registers
        push \r
    .endr
.endm

.macro restore first, others:vararg
    .ifnb \others
        restore \others
    .endif
    pop \first
.endm

.macro leave registers:vararg
    .ifnb \registers
        restore \registers
    .endif
    clr r1
    ret
.endm

#define KEPT_LOW 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define KEPT_ALL KEPT_LOW, 16, 17, 28, 29

#define X_ 26
#define Y_ 28
#define Z_ 30

/* Constants for a pair of registers from r16 up, named by the number of its first. */
.macro set_pair pair, value
    ldi \pair, lo8(\value)
    ldi \pair + 1, hi8(\value)
.endm

.macro add_pair pair, value
    subi \pair, lo8(-(\value))
    sbci \pair + 1, hi8(-(\value))
.endm

/* Sums and differences of two such pairs, which may be any. */
.macro add16 to, from
    add \to, \from
    adc \to + 1, \from + 1
.endm

.macro sub16 to, from
    sub \to, \from
    sbc \to + 1, \from + 1
.endm

/* brne, to a label beyond its reach. */
.macro far_brne label
    breq .+2
    rjmp \label
.endm
// clang-format on

#endif
