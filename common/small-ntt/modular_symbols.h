/* Modular arithmetic that the assembler does itself, for tables of twiddles. Each macro
 * sets the symbol `result`. The modulus is the symbol .Lq, below 2^15, so all fits 31 bits. */
#ifndef PQMCU_MODULAR_SYMBOLS_H
#define PQMCU_MODULAR_SYMBOLS_H

/* clang-format off */

/* base^exponent, in [0, q), for 0 <= base < q and 0 <= exponent < 2^15. */
.macro set_power result, base, exponent
    .set .Lsquare, \base
    .set .Lbits, \exponent
    .set \result, 1
    .rept 15
    .if .Lbits & 1
    .set \result, \result * .Lsquare % .Lq
    .endif
    .set .Lsquare, .Lsquare * .Lsquare % .Lq
    .set .Lbits, .Lbits >> 1
    .endr
.endm

/* root^(the seven bits of n, reversed). With a root of order 256 that is the twiddle of block n of
 * a negacyclic NTT, where block n splits into blocks 2 n and 2 n + 1. */
.macro set_twiddle result, root, n
    .set .Lreversed, 0
    .irp bit, 0, 1, 2, 3, 4, 5, 6
    .set .Lreversed, 2 * .Lreversed + (((\n) >> \bit) & 1)
    .endr
    set_power \result, \root, .Lreversed
.endm

#endif
