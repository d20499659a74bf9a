/* USART0 as standard input and output, in place of libsimavr's. It is polled, and takes no time. */
#ifndef SIM_AVR_UART_H
#define SIM_AVR_UART_H

#include "machine.h"

enum { UCSR0A = 0xc0, UCSR0B = 0xc1, UDR0 = 0xc6 };

void uart_attach(machine *m);

#endif
