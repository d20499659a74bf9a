/* What differs between the simulated chips. */
#ifndef SIM_CHIP_H
#define SIM_CHIP_H

#include <stdbool.h>
#include <stdint.h>

enum { FLASH_START = 0x08000000, RAM_START = 0x20000000 };

/* Bits of a clock register that come on, `shift` places higher, as soon as they are asked for. */
typedef struct {
    uint32_t address, requests;
    unsigned shift;
} handshake;

typedef struct {
    const char *name;
    bool is_m4;
    uint32_t cpuid;
    uint32_t flash_size, ram_size;
    uint32_t slow_bank; /* where the RAM with wait states starts; it runs to the end */
    uint32_t uart_status, uart_receive, uart_transmit;
    handshake clocks[4];
} chip;

#define CHIP_NAMES "stm32f207|stm32l4r5"

/* NULL when there is none. */
const chip *chip_named(const char *name);

#endif
