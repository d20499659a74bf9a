/* USART3 of the simulated STM32F207, which needs no clock, pins or baud rate. */
#include "board.h"

#define USART_SR REGISTER(0x40004800)
#define USART_SR_RXNE (1u << 5)
#define USART_DR REGISTER(0x40004804)

void board_setup(void) {}

uint8_t hal_read(void) {
    while (!(USART_SR & USART_SR_RXNE)) {
    }
    return (uint8_t)USART_DR;
}

void hal_write(uint8_t byte) {
    USART_DR = byte;
}
