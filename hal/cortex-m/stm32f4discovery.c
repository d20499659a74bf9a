#include "stm32.h"

/* The crystal has 8 MHz. The PLL makes 8 / 8 * 192 = 192 MHz, of which the core gets an eighth and
 * the generator a quarter. The flash needs no wait state at that. */
static const struct rcc_clock_scale CLOCKS = {
    .pll_source = RCC_CFGR_PLLSRC_HSE_CLK,
    .pllm = 8,
    .plln = 192,
    .pllp = 8,
    .pllq = 4,
    .hpre = RCC_CFGR_HPRE_NODIV,
    .ppre1 = RCC_CFGR_PPRE_NODIV,
    .ppre2 = RCC_CFGR_PPRE_NODIV,
    .voltage_scale = PWR_SCALE1,
    .flash_config = FLASH_ACR_DCEN | FLASH_ACR_ICEN | FLASH_ACR_LATENCY_0WS,
    .ahb_frequency = CLOCK_HZ,
    .apb1_frequency = CLOCK_HZ,
    .apb2_frequency = CLOCK_HZ,
};

_Static_assert(CLOCK_HZ == 8000000 / 8 * 192 / 8, "the fragment must name this clock");

void board_setup(void) {
    rcc_clock_setup_pll(&CLOCKS);
    flash_prefetch_enable();

    rcc_periph_clock_enable(RCC_GPIOA);
    rcc_periph_clock_enable(RCC_USART2);
    stm32_start(USART2, GPIOA, GPIO2 | GPIO3, GPIO_AF7);
}
