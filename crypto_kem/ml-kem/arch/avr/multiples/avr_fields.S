/* Fields of twelve bits, two in three bytes, and the bits of noise.
 *
 *   r18 to r21  two fields, or a byte of coins and a coefficient    r22, r23  as each function says
 *   r24  turns left    X  what is written    Z  what is read */
#include "avr_fields.h"
#include "avr_modular.h"

#define first 18
#define second 20
#define turns 24

/* (X, Z) */
.macro begin
    movw r26, r24
    movw r30, r22
.endm

.macro take_two
    ld first, Z+
    ld first + 1, Z+
    ld second + 1, Z+
    mov second, first + 1
    andi first + 1, 0x0f
    eor second, first + 1
    swap second
    swap second + 1
    eor second, second + 1
    andi second + 1, 0x0f
    eor second, second + 1
.endm

/* Sets the carry if the field is below q. r22 is the high byte of q. */
.macro compare field
    cpi \field, lo8(Q)
    cpc \field + 1, r22
.endm

FUNCTION(decode_key)
    begin
    lsr r21
    ror r20
    mov turns, r20
1:  take_two
    store_next X, first
    store_next X, second
    dec turns
    brne 1b
    ret

/* r23 stays all ones while the fields are below q. */
FUNCTION(key_excess)
    movw r30, r24
    ldi r22, hi8(Q)
    ldi r23, 0xff
    ldi turns, N / 2
1:  take_two
    .irp field, first, second
        compare \field
        sbc r25, r25
        and r23, r25
    .endr
    dec turns
    brne 1b
    com r23
    mov r24, r23
    clr r25
    ret

FUNCTION(accept_group)
    begin
    ldi r22, hi8(Q)
    .rept 8
        take_two
        .irp field, first, second
            compare \field
            brsh 1f
            store_next X, \field
1:
        .endr
    .endr
    movw r24, r26
    ret

#define coins 18

/* Counts the next coin into the low byte of `second`, with adc or sbc. */
.macro toss operation
    .if tossed % 8 == 0
        ld coins, Z+
    .endif
    .set tossed, tossed + 1
    lsr coins
    \operation second, r1
.endm

/* Four coefficients a turn. r22 and r23 hold the one that is added to. */
.macro noise eta, added
    begin
    ldi turns, NOISE_RUN / 4
1:  .set tossed, 0
    .rept 4
        clr second
        .irp operation, adc, sbc
            .rept \eta
                toss \operation
            .endr
        .endr
        mov second + 1, second
        lsl second + 1
        sbc second + 1, second + 1
        .if \added
            ld r22, X+
            ld r23, X
            sbiw r26, 1
            add16 second, 22
        .endif
        store_next X, second
    .endr
    dec turns
    far_brne 1b
    ret
.endm

FUNCTION(noise_run)
    noise ETA1, 0

FUNCTION(noise_run_add)
    noise ETA2, 1
