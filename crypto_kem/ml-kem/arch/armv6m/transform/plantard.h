/* Products with constants modulo q, after Plantard, in four instructions.
 *
 * A constant w is stored as the fraction w / q of 2^32. The low word of its product with x is then
 * (x w modulo q) / q, and q times its top 20 bits has the residue above bit 20. That is exact if
 * the fraction is too large by anything from 0 to 2^32 / q. So each constant is too large by 16 to
 * 17: for 2^8 <= x < 2^16, that outweighs the 12 dropped bits, and no rounding is needed. */
#ifndef PQMCU_ML_KEM_PLANTARD_H
#define PQMCU_ML_KEM_PLANTARD_H

#include "armv6m.h"
#include "plantard_bounds.h"
#include "plantard_roots.h"

#define FRACTION(w) ((((w) % Q) << 32) / Q + 17)

/* clang-format off */
.macro fractions scale, constants:vararg
    .irp w, \constants
    .word   FRACTION(\w * \scale)
    .endr
.endm

/* x times the fraction in w; q holds the modulus.
 * In:  2^8 <= x < 2^16, or with `small`, -2^7 <= x < 2^16.
 * Out: 0 <= x < q if `shift` is lsrs (with `small`, for x >= 0), |x| <= (q + 1) / 2 if asrs. */
.macro times x, w, q, shift, small=0
    muls    \x, \w, \x
    \shift  \x, \x, #12
    .if \small
    adds    \x, #2
    .endif
    muls    \x, \q, \x
    \shift  \x, \x, #20
.endm

#endif
