/* LPUART1 of the simulated STM32L4R5, which needs no clock, pins or baud rate. */
#include "board.h"

#define LPUART_ISR REGISTER(0x4000801c)
#define LPUART_ISR_RXNE (1u << 5)
#define LPUART_RDR REGISTER(0x40008024)
#define LPUART_TDR REGISTER(0x40008028)

void board_setup(void) {}

uint8_t hal_read(void) {
    while (!(LPUART_ISR & LPUART_ISR_RXNE)) {
    }
    return (uint8_t)LPUART_RDR;
}

void hal_write(uint8_t byte) {
    LPUART_TDR = byte;
}
