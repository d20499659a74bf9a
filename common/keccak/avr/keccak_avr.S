/* Keccak-f[1600] for the AVR, with one pass over memory a round.
 *
 * A slice (keccak_state.h) is 25 bytes, and fits the registers. A pass loads it through chi, adds
 * iota and theta, and sends each byte where rho and pi take it, in the other of two buffers. Theta
 * needs only the parities of the slice before. Slice 0 needs those of slice 7, so that one goes
 * through chi first and then waits in memory.
 *
 *   r0, r1     scratch
 *   r2 to r6   the parities of columns 4, 0, 1, 2, 3 in the slice before
 *   r7 to r31  the slice, as keccak_slice.h lays it out
 *
 * That leaves no pointer, so the buffers are static, and the permutation is not reentrant. */
#include "avr.h"
#include "keccak_slice.h"

#define SLICE 25
#define STATE (8 * SLICE)
#define ROUNDS 24

#define parity4 r2
#define parity0 r3
#define parity1 r4
#define parity2 r5
#define parity3 r6

#define scratch PQMCU_NAME(keccak_scratch)
#define even scratch
#define odd (scratch + STATE)

    .section .bss.scratch, "aw", @nobits
    .type scratch, @object
    .size scratch, 2 * STATE
scratch:
    .skip 2 * STATE
iota:  /* the constants of two rounds */
    .skip 8
state: /* the argument */
    .skip 2

    .section .progmem.keccak, "a", @progbits
constants:
    round_constants

/* Actions for each_lane. */

.macro gather r, index, complemented, rho, moved, x, sum
    .if \index == \x
        mov \sum, \r
    .elseif \index % 5 == \x
        eor \sum, \r
    .endif
.endm

.macro spread r, index, complemented, rho, moved, x, effect
    .if \index % 5 == \x
        eor \r, \effect
    .endif
.endm

.macro spill r, index, complemented, rho, moved, slice
    sts \slice + \index, \r
.endm

.macro reload r, index, complemented, rho, moved, slice
    lds \r, \slice + \index
.endm

.macro fetch r, index, complemented, rho, moved, unused
    .set .Linto, \r
    .if \r >= Z_
        .set .Linto, \r - Z_
    .endif
    ldd .Linto, Z + \index
    .if \complemented
        com .Linto
    .endif
.endm

/* Stores a byte of slice z if rho rotates it by `bits`. Rotations by 1 and 5 need FIRST_LANE = 0,
 * and those by 2, 3 and 6 need FIRST_LANE = 2^bits. */
.macro send r, index, complemented, rho, moved, to, z, bits
    .if (\z + \rho) / 8 % 8 == \bits
        .set .Lfrom, \r
        .if \bits == 4 || \bits == 5
            swap \r
        .endif
        .if \bits == 1 || \bits == 5
            lsl \r
            adc \r, FIRST_LANE
        .elseif \bits == 7
            bst \r, 0
            lsr \r
            bld \r, 7
        .elseif \bits % 4
            mul \r, FIRST_LANE
            or r0, r1
            .set .Lfrom, 0
        .endif
        sts \to + (\z + \rho) % 8 * SLICE + \moved, .Lfrom
    .endif
.endm

/* The steps of a round. */

/* Each old parity becomes the effect on a column, and then makes way for the new one. */
.macro theta
    each_lane gather, 4, r0
    eor parity1, r0
    each_lane gather, 0, r1
    eor parity2, r1
    each_lane spread, 0, parity1
    each_lane gather, 1, parity1
    eor parity3, parity1
    each_lane spread, 1, parity2
    each_lane gather, 2, parity2
    eor parity4, parity2
    each_lane spread, 2, parity3
    each_lane gather, 3, parity3
    eor parity0, parity3
    each_lane spread, 3, parity4
    each_lane spread, 4, parity0
    movw parity4, r0
.endm

/* Takes the parities of slice 7 round to the front of the lanes. */
.macro wrap_parities
    clr r0
    .irp x, 0, 1, 2, 3, 4
        each_lane gather, \x, 2 + (\x + 1) % 5
        lsl 2 + (\x + 1) % 5
        adc 2 + (\x + 1) % 5, r0
    .endr
.endm

/* Lane (0, 0) is never rotated, so its register is the first to be free. */
.macro rho_pi to, z
    .irp bits, 0, 4, 7
        each_lane send, \to, \z, \bits
    .endr
    clr FIRST_LANE
    .irp bits, 1, 5
        each_lane send, \to, \z, \bits
    .endr
    .irp bits, 2, 3, 6
        ldi FIRST_LANE, 1 << \bits
        each_lane send, \to, \z, \bits
    .endr
.endm

.macro chi_iota from, z, constant
    chi (\from + \z * SLICE)
    .if (\z & (\z + 1)) == 0
        lds r0, \constant + (\z & 1) + (\z >> 1 & 1) + (\z >> 2)
        eor FIRST_LANE, r0
    .endif
.endm

.macro fetch_slice z
    lds r30, state
    lds r31, state + 1
    add_pair Z_, \z * SLICE
    each_lane fetch
    movw r30, r0
.endm

/* Theta, rho and pi of the first round. */
.macro first_pass to
    fetch_slice 7
    wrap_parities
    .irp z, 0, 1, 2, 3, 4, 5, 6, 7
        fetch_slice \z
        theta
        rho_pi \to, \z
    .endr
.endm

/* Chi and iota of one round, and then theta, rho and pi of the next. */
.macro pass from, to, constant
    chi_iota \from, 7, \constant
    wrap_parities
    each_lane spill, (\from + 7 * SLICE)
    .irp z, 0, 1, 2, 3, 4, 5, 6
        chi_iota \from, \z, \constant
        theta
        rho_pi \to, \z
    .endr
    each_lane reload, (\from + 7 * SLICE)
    theta
    rho_pi \to, 7
.endm

/* Chi and iota of the last round. */
.macro last_pass from, constant
    lds r28, state
    lds r29, state + 1
    set_pair Z_, \from
    set_pair X_, \constant
    ldi r24, 1 << 0 | 1 << 1 | 1 << 3 | 1 << 7 /* the slices that iota reaches */
1:  last_chi
    lsr r24
    brcc 2f
    ld r0, X+
    ld r1, Y
    eor r0, r1
    st Y, r0
2:  adiw r28, SLICE
    adiw r30, SLICE
    tst r24
    far_brne 1b
.endm

/* keccak_permute for a state that is no secret: it leaves the scratch as it is. */
FUNCTION(keccak_permute_public)
    save KEPT_ALL
    sts state, r24
    sts state + 1, r25
    first_pass even
    set_pair Z_, constants
.Ltwo_rounds:
    .irp at, 0, 1, 2, 3, 4, 5, 6, 7
        lpm r0, Z+
        sts iota + \at, r0
    .endr
    save r30, r31
    pass even, odd, iota
    restore r30, r31
    cpi r30, lo8(constants + 4 * ROUNDS)
    brne 1f
    jmp .Llast_round
1:  save r30, r31
    pass odd, even, (iota + 4)
    restore r30, r31
    jmp .Ltwo_rounds
.Llast_round:
    last_pass odd, (iota + 4)
    leave KEPT_ALL

FUNCTION(keccak_permute)
    call PQMCU_NAME(keccak_permute_public)
    set_pair Z_, scratch
    ldi r24, 2 * STATE / 50
1:  .rept 50
        st Z+, r1
    .endr
    dec r24
    brne 1b
    ret
