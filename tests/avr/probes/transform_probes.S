/* The arithmetic of the 24-bit transforms, each macro as a function for tests/avr/lanes.py. */
#include "avr_transform.S"

.macro probe name, operands:vararg
    begin_function probe_\name
    modular_setup
    \name \operands
    ret
.endm

    probe multiply
    probe fold
    probe unscale, sum
    probe add_wrapping, value, other
    probe subtract_wrapping, value, other
    probe add_below_2q, value, other
