/* Each multiplication twice over: `name_1` does it, and `name_0` does all else that `name_1` does.
 * Both take words {x, w, Barrett's quotient for w}, and leave {result or high word, low word}.
 *
 * Registers: r0 the words; r1 the twiddle; r2 x; r3 w; r4 the low word; the rest the multiplier's. */
#include "barrett_long.h"
#include "barrett_split.h"
#include "montgomery_long.h"
#include "montgomery_split.h"

/* clang-format off */

/* The long products, in the shape of a multiplier. They have w in r3 already. */
.macro long_plain_setup
.endm
.macro long_plain_load slot, offset
.endm
.macro long_plain_multiply x, slot
    smull   r4, \x, \x, r3
.endm

.macro long_split_setup
.endm
.macro long_split_load slot, offset
.endm
.macro long_split_multiply x, slot
    uxth.w  r4, \x
    asr.w   \x, \x, #16
    uxth.w  r6, r3
    asr.w   r3, r3, #16
    partial_products r4, \x, r7, r6, r3
    add_middle r4, \x, r7
.endm

/* The moves keep the loads and stores from overlapping with what is timed, or with each other. */
.macro timed m, run
    function \m\()_\run
    add.w   table, r0, #4
    ldrd    r2, r3, [r0]
    \m\()_setup
    \m\()_load 0, 0
    mov.w   r4, #0
    .if \run
    \m\()_multiply r2, 0
    .endif
    mov.w   r5, #0
    strd    r2, r4, [r0]
    end_function \m\()_\run
.endm

    .irp m, long_plain, long_split, montgomery_long, montgomery_split, barrett_long, barrett_split
    timed   \m, 0
    timed   \m, 1
    .endr
