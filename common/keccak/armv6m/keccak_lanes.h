/* For assembly that reads the interleaved state of keccak_state.h. */
#ifndef PQMCU_KECCAK_LANES_H
#define PQMCU_KECCAK_LANES_H

#include "armv6m.h"

#define ODD 100 /* bytes from a lane's even word to its odd one */

/* Exchanges the bits of `high` under `mask` with those of `low` that lie `distance` further up. The
 * distances 16, 8, 4, 2 and 1 rotate the six binary digits of each bit's place, which is to
 * interleave, and the reverse order undoes it. 16 needs no mask. */
/* clang-format off */
.macro exchange_bits low, high, scratch, distance, mask
    lsrs    \scratch, \low, #\distance
    eors    \scratch, \high
    .if \distance == 16
    uxth    \scratch, \scratch
    .else
    ands    \scratch, \mask
    .endif
    eors    \high, \scratch
    lsls    \scratch, \scratch, #\distance
    eors    \low, \scratch
.endm

#endif
