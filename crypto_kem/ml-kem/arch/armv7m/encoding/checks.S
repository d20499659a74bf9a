/* The two checks of encode.h, a word at a time. */
#include "any_address.h"
#include "params.h"

/* Word n of eight 12-bit fields that all hold x. */
#define FIELDS(x, n) ((((x) * 0x001001001001) >> (8 * (n) % 12)) & 0xffffffff)

/* Adding 2^12 - q to all fields at once carries nothing between them up to the first that is q or
 * more. Only in such a one does it clear the top bit.
 *
 * r0 bytes    r1-r3 eight fields    r4-r6 the addend    r7-r9 bits that were cleared
 * r12 a sum   lr where r0 ends */
.macro note_cleared add, word, addend, cleared
    \add    r12, \word, \addend
    bic     r12, \word, r12
    orr     \cleared, \cleared, r12
.endm

function PQMCU_NAME(key_excess)
    add     lr, r0, #KEY_BYTES
    .irp n, 4, 5, 6
    constant r\n, FIELDS((1 << KEY_BITS) - Q, \n - 4)
    .endr
    .irp cleared, r7, r8, r9
    mov     \cleared, #0
    .endr
    .balign 4
1:  .irp at, 0, 12, 24, 36
    load_bytes 4, r1, r0, \at, r12
    load_bytes 4, r2, r0, (\at + 4), r12
    load_bytes 4, r3, r0, (\at + 8), r12
    note_cleared adds, r1, r4, r7
    note_cleared adcs, r2, r5, r8
    note_cleared adc, r3, r6, r9
    .endr
    adds    r0, #48
    cmp     r0, lr
    bne     1b
    .irp n, 7, 8, 9
    constant r1, FIELDS(1 << (KEY_BITS - 1), \n - 7)
    and     r\n, r\n, r1
    .endr
    orr     r0, r7, r8
    orr     r0, r0, r9
end_function PQMCU_NAME(key_excess)

/* r0, r1 the bytes    r2 how many are left    r3 the difference    r4-r11 four words of each */
function PQMCU_NAME(ciphertext_difference)
    movs    r3, #0
    .balign 4
1:  .irp n, 4, 5, 6, 7
    ldr     r\n, [r0, #4 * (\n - 4)]
    .endr
    .irp n, 8, 9, 10, 11
    load_bytes 4, r\n, r1, (4 * (\n - 8)), r12
    .endr
    eor     r4, r4, r8
    eor     r5, r5, r9
    eor     r6, r6, r10
    eor     r7, r7, r11
    .irp word, r4, r5, r6, r7
    orrs    r3, \word
    .endr
    adds    r0, #16
    adds    r1, #16
    subs    r2, #16
    bne     1b
    orr     r3, r3, r3, lsr #16
    orr     r3, r3, r3, lsr #8
    uxtb    r0, r3
end_function PQMCU_NAME(ciphertext_difference)
