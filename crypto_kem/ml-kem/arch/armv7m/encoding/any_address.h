/* Words and halfwords at any address: under -mno-unaligned-access, a byte at a time. */
#include "armv7m.h"

/* clang-format off */
#ifdef __ARM_FEATURE_UNALIGNED

.macro load_bytes count, x, base, at, scratch
    .if \count == 4
    ldr     \x, [\base, #\at]
    .else
    ldrh    \x, [\base, #\at]
    .endif
.endm

.macro store_bytes count, x, base, at, scratch
    .if \count == 4
    str     \x, [\base, #\at]
    .else
    strh    \x, [\base, #\at]
    .endif
.endm

#else

.macro load_bytes count, x, base, at, scratch
    ldrb    \x, [\base, #\at]
    .irp byte, 1, 2, 3
    .if \byte < \count
    ldrb    \scratch, [\base, #\at + \byte]
    orr     \x, \x, \scratch, lsl #8 * \byte
    .endif
    .endr
.endm

.macro store_bytes count, x, base, at, scratch
    strb    \x, [\base, #\at]
    .irp byte, 1, 2, 3
    .if \byte < \count
    lsr     \scratch, \x, #8 * \byte
    strb    \scratch, [\base, #\at + \byte]
    .endif
    .endr
.endm

#endif
