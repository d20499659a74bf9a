    .syntax unified
    .thumb
    .include "mix.i"
    .global mask
    .type mask, %function
mask:
    mix r0, r1
    bx lr
