/* The parts of the HAL of an ATmega with USART0 and timers 0, 1 and 3. No interrupt is used. */
#ifndef PQMCU_ATMEGA_H
#define PQMCU_ATMEGA_H

#include "hal.h"

void serial_setup(void);
void timer_setup(void);

/* Reports, and starts afresh, if the stack has grown into the data. */
void stack_check(void);

#endif
