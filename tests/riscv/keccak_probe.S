/* Single rounds of the Keccak unit, and an interrupt handler that keeps to the documented rules. */
#include "keccak_unit.h"

#define TIMER 0x10000004

/* one_round(state, value): writes `value` to x0, which asks for a round if it is the right one. */
unit_function one_round
    each_word load_word
    nop
    add     x0, x0, a1
    nop
    each_word store_word
    unit_return

/* interrupt_often(): the timer interrupts after 1 to 64 cycles of its own, again and again. */
    .text
    .global interrupt_often
interrupt_often:
    la      t0, vectors + 1 /* vectored */
    csrrw   t0, mtvec, t0
    li      t0, 1 << 7
    csrrs   t0, mie, t0
    csrrsi  t0, mstatus, 1 << 3
    li      t0, TIMER
    sw      zero, 0(t0)
    ret

    .balign 256
vectors:
    .skip   4 * 7
    /* It borrows two registers of the state, as any compiled handler might. */
    addi    sp, sp, -16
    sw      a4, 0(sp)
    sw      t6, 4(sp)
    lw      a4, interrupts
    addi    a4, a4, 1
    sw      a4, interrupts, t6
    andi    a4, a4, 63
    addi    a4, a4, 10 /* the way out of here */
    li      t6, TIMER
    sw      a4, 0(t6)
    lw      a4, 0(sp)
    lw      t6, 4(sp)
    addi    sp, sp, 16
    mret

    .data
    .global interrupts
    .balign 4
interrupts:
    .word   0
