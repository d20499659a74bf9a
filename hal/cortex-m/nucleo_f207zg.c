#include "stm32.h"

/* The ST-LINK supplies 8 MHz. The PLL makes 8 / 8 * 240 = 240 MHz, of which the core gets an eighth
 * and the generator a fifth. 30 MHz is the most that the flash serves with no wait state. */
static const struct rcc_clock_scale CLOCKS = {
    .pllm = 8,
    .plln = 240,
    .pllp = 2,
    .pllq = 5,
    .hpre = RCC_CFGR_HPRE_DIV4,
    .ppre1 = RCC_CFGR_PPRE_NODIV,
    .ppre2 = RCC_CFGR_PPRE_NODIV,
    .flash_config = FLASH_ACR_DCEN | FLASH_ACR_ICEN | FLASH_ACR_LATENCY_0WS,
    .apb1_frequency = CLOCK_HZ,
    .apb2_frequency = CLOCK_HZ,
};

_Static_assert(CLOCK_HZ == 8000000 / 8 * 240 / 2 / 4, "the fragment must name this clock");

void board_setup(void) {
    rcc_osc_bypass_enable(RCC_HSE);
    rcc_clock_setup_hse_3v3(&CLOCKS);
    flash_prefetch_enable();

    rcc_periph_clock_enable(RCC_GPIOD);
    rcc_periph_clock_enable(RCC_USART3);
    stm32_start(USART3, GPIOD, GPIO8 | GPIO9, GPIO_AF7);
}
