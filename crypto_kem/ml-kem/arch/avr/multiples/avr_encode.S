/* The functions of encode.h. Eight fields make a turn, and they are shifted with `mul`.
 *
 *   r0, r1  products    r2, r3  zero, thirteen    r4 to r11  Compress's constants
 *   r16, r17  a coefficient    r18 to r21  a fraction or a field    r22  scratch
 *   r23  the bits of a byte that is not full yet    r24  turns left
 *   X  what is written, or the polynomial that is read    Z  the other */
#include "avr_modular.h"

#define low_step 4
#define high_step (low_step + 4)
#define x 16
#define wide 18
#define scratch 22
#define held 23
#define turns 24
#define USED 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 16, 17

/* (X, Z) */
.macro begin registers:vararg
    save \registers
    set_constants 16
    movw r26, r24
    movw r30, r22
    ldi turns, N / 8
.endm

/* Calls `step` eight times a turn, with `at` set to the first bit of the field. */
.macro each_field bits, step:vararg
.Lturn\@:
    .set at, 0
    .rept 8
        \step
        .set at, at + \bits
    .endr
    dec turns
    far_brne .Lturn\@
.endm

/* Appends the `bits` below bit `top` of a pair, whose other bits are zero. The pair is shifted into
 * three bytes, so that the field starts where the held bits end. */
.macro put pair, bits, top
    .set shift, (at + \bits - \top + 16) % 8
    .set first, (\top - \bits + shift) / 8
    .set last, (\top + shift) / 8
    ldi scratch, 1 << shift
    .if \top - \bits < 8
        mul \pair, scratch
        movw wide, r0
        mul \pair + 1, scratch
        or r0, wide + 1
    .else
        mul \pair + 1, scratch
    .endif
    .set byte, 0
    .irp r, wide, 0, 1
        .if byte == first && at % 8
            or \r, held
        .endif
        .if byte >= first && byte < last
            st X+, \r
        .elseif byte == last && (at + \bits) % 8
            mov held, \r
        .endif
        .set byte, byte + 1
    .endr
.endm

.macro load_next pair
    ld \pair, Z+
    ld \pair + 1, Z+
.endm

.macro put_canonical
    load_next x
    reduce x, scratch
    mov scratch, x + 1
    lsl scratch
    sbc scratch, scratch /* this keeps the sign in the carry, for the low byte of q */
    andi scratch, Q >> 8
    adc x, zero
    adc x + 1, scratch
    put x, KEY_BITS, KEY_BITS
.endm

FUNCTION(encode_key)
    begin 2, 3, 16, 17
    each_field KEY_BITS, put_canonical
    leave 2, 3, 16, 17

/* Compress is the top bits of x / q as a fraction of 2^32, rounded. Each byte of x has its own
 * step. Both are off by under 1/2, and 255 times that is within the 2^(31 - bits) / q by which any
 * x / q misses a boundary. */
#define LOW_STEP 1290167    /* round(2^32 / q) */
#define HIGH_STEP 330282856 /* round(2^40 / q) */
#define BIAS (3 * Q)        /* what is compressed is at least -RING_INTT_BOUND - q */

.macro put_compressed bits
    load_next x
    add_pair x, BIAS
    mul x, low_step
    movw wide, r0
    mul x, low_step + 2
    movw wide + 2, r0
    mul x + 1, high_step
    add16 wide, 0
    adc wide + 2, zero
    adc wide + 3, zero
    mul x + 1, high_step + 2
    add16 (wide + 2), 0
    mul x + 1, high_step + 3
    add wide + 3, r0
    .irp byte, 0, 1
        mul x + \byte, low_step + 4 * \byte + 1
        add16 (wide + 1), 0
        adc wide + 3, zero
    .endr
    add_pair (wide + 2), 1 << (15 - \bits)
    .if \bits > 8
        andi wide + 2, lo8(-1 << (16 - \bits))
    .else
        andi wide + 3, lo8(-1 << (8 - \bits))
    .endif
    put (wide + 2), \bits, 16
.endm

.macro compress bits
    begin USED
    .irp n, 0, 1, 2, 3
        ldi scratch, lo8(LOW_STEP >> (8 * \n))
        mov low_step + \n, scratch
        ldi scratch, lo8(HIGH_STEP >> (8 * \n))
        mov high_step + \n, scratch
    .endr
    each_field \bits, put_compressed \bits
    leave USED
.endm

FUNCTION(compress_u)
    compress U_BITS

FUNCTION(compress_v)
    compress V_BITS

FUNCTION(compress_message)
    compress 1

/* The field at `at`, at the top of the pair `wide`. Z moves on after the eighth. */
.macro take bits
    .set last, (at + \bits - 1) / 8
    .set reach, last - at / 8
    ldi scratch, 1 << (8 * last + 8 - at - \bits)
    clr wide
    .if reach == 2
        ldd r0, Z + last - 2
        mul r0, scratch
        mov wide, r1
    .endif
    ldd r0, Z + last
    mul r0, scratch
    mov wide + 1, r0
    .if reach > 0
        ldd r0, Z + last - 1
        mul r0, scratch
        or wide, r0
        or wide + 1, r1
    .endif
    .if \bits > 8
        andi wide, lo8(-1 << (16 - \bits))
    .else
        clr wide
        andi wide + 1, lo8(-1 << (8 - \bits))
    .endif
    .if at == 7 * \bits
        adiw r30, \bits
    .endif
.endm

/* x = Decompress: the upper pair of the field at the top of 16 bits, times q, plus 2^15. */
.macro take_decompressed bits
    take \bits
    mul wide + 1, thirteen
    movw x, r0
    mul wide, thirteen
    add r0, wide + 1
    adc r1, zero
    lsl r0
    adc x, r1
    adc x + 1, zero
.endm

.macro store_decompressed bits
    take_decompressed \bits
    store_next X, x
.endm

.macro apply_decompressed bits, operation
    take_decompressed \bits
    ld wide, X+
    ld wide + 1, X
    \operation wide, x
    st X, wide + 1
    st -X, wide
    adiw r26, 2
.endm

.macro decompress bits, step:vararg
    begin 2, 3, 16, 17
    each_field \bits, \step
    leave 2, 3, 16, 17
.endm

FUNCTION(decompress_u)
    decompress U_BITS, store_decompressed U_BITS

FUNCTION(subtract_v)
    decompress V_BITS, apply_decompressed V_BITS, sub16

FUNCTION(add_message)
    decompress 1, apply_decompressed 1, add16
