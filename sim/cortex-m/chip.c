#include "chip.h"

#include <string.h>

enum {
    F2_RCC = 0x40023800,
    F2_USART3 = 0x40004800,
    L4_RCC = 0x40021000,
    L4_LPUART1 = 0x40008000,
};

static const chip CHIPS[] = {
    {
        .name = "stm32f207",
        .cpuid = 0x412fc230,
        .flash_size = 1024 << 10,
        .ram_size = 128 << 10,
        .slow_bank = 0x2001c000, /* SRAM2 */
        .uart_status = F2_USART3,
        .uart_receive = F2_USART3 + 0x04,
        .uart_transmit = F2_USART3 + 0x04,
        .clocks =
            {
                {F2_RCC, 0x05010001, 1}, /* CR: PLLI2S, PLL, HSE, HSI */
                {F2_RCC + 0x08, 3, 2},   /* CFGR: the clock switch */
            },
    },
    {
        .name = "stm32l4r5",
        .is_m4 = true,
        .cpuid = 0x410fc241,
        .flash_size = 2048 << 10,
        .ram_size = 640 << 10,
        .slow_bank = 0x20040000, /* SRAM3 */
        .uart_status = L4_LPUART1 + 0x1c,
        .uart_receive = L4_LPUART1 + 0x24,
        .uart_transmit = L4_LPUART1 + 0x28,
        .clocks =
            {
                {L4_RCC, 0x15010001, 1}, /* CR: PLLSAI2, PLLSAI1, PLL, HSE, MSI */
                {L4_RCC, 0x00000100, 2}, /* CR: HSI16 */
                {L4_RCC + 0x08, 3, 2},   /* CFGR: the clock switch */
                {L4_RCC + 0x98, 1, 1},   /* CRRCR: HSI48 */
            },
    },
};

const chip *chip_named(const char *name) {
    for (size_t i = 0; i < sizeof CHIPS / sizeof *CHIPS; i++) {
        if (!strcmp(CHIPS[i].name, name)) {
            return &CHIPS[i];
        }
    }
    return NULL;
}
