/* The serial line and the random generator of any STM32. */
#ifndef PQMCU_STM32_H
#define PQMCU_STM32_H

#include <libopencm3/stm32/flash.h>
#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/usart.h>

#include "board.h"

/* Starts both, once the USART and the GPIO port have their clocks and the generator its 48 MHz. */
void stm32_start(uint32_t usart, uint32_t gpio_port, uint16_t pins, uint8_t alternate_function);

#endif
