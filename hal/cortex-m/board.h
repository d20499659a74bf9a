/* A Cortex-M board's file supplies board_setup, hal_read and hal_write. */
#ifndef PQMCU_BOARD_H
#define PQMCU_BOARD_H

#include "hal.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))

/* Starts the clock, with no flash wait states, and the serial line. */
void board_setup(void);

#endif
