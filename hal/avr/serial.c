/* USART0, polled: 8 data bits, no parity, 1 stop bit. The platform gives F_CPU and BAUD. */
#include <avr/io.h>
#include <util/setbaud.h>

#include "atmega.h"

void serial_setup(void) {
    UBRR0 = UBRR_VALUE;
    UCSR0A = USE_2X << U2X0;
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UCSR0B = _BV(RXEN0) | _BV(TXEN0);
}

uint8_t hal_read(void) {
    loop_until_bit_is_set(UCSR0A, RXC0);
    return UDR0;
}

void hal_write(uint8_t byte) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}
