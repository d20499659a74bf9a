/* Each macro of avr_multiply.h as a routine, for timing it alone.
 *
 *   void routine(uint8_t registers[24])
 *
 * r2 to r23 are loaded from their places in the array, and stored there again afterwards. */
#include "avr_multiply.h"

.macro routine name, operands:vararg
    begin_function routine_\name
    save KEPT_ALL
    movw r30, r24
    .irp r, KEPT_LOW, 16, 17, 18, 19, 20, 21, 22, 23
        ldd \r, Z + \r
    .endr
    clr zero
    \name \operands
    .irp r, KEPT_LOW, 16, 17, 18, 19, 20, 21, 22, 23
        std Z + \r, \r
    .endr
    leave KEPT_ALL
.endm

.macro nothing
.endm

    routine nothing
    routine mulsu_16x16_32, RESULT, FIRST, SECOND
    routine muls_16x16_32, RESULT, FIRST, SECOND
    routine muls32xQ_lo32, RESULT, FIRST
    routine muls32x32_lo32, RESULT, FIRST, SECOND
    routine muls32xQinv_lo32, RESULT, FIRST
    routine muls32xQ_hi32, FIRST, SCRATCH
    routine muls32x32_64, LOW, FIRST, SECOND
    routine montgomery
    routine barrett
