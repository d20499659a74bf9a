/* Exception entry and return, and the special registers. There are two exceptions, SVCall and
 * SysTick, both at their priority after reset, so neither interrupts a handler. */
#ifndef SIM_EXCEPTION_H
#define SIM_EXCEPTION_H

#include "cpu.h"

enum { EXCEPTION_SVCALL = 11, EXCEPTION_SYSTICK = 15 };

/* Both return the address at which execution goes on. The caller charges the cycles. */
uint32_t exception_enter(cpu *c, unsigned number, uint32_t return_address);
uint32_t exception_return(cpu *c, uint32_t code);

/* Between instructions: takes the SysTick interrupt if it is pending and not masked. */
void exception_take_pending(cpu *c);

/* Executes mrs, msr or cps. */
void special_register_execute(cpu *c, const instruction *i);

/* The xPSR, without the Thumb bit. */
uint32_t status_register(const cpu *c);
void set_status_register(cpu *c, uint32_t value);

#endif
