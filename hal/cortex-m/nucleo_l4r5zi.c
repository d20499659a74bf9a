#include <libopencm3/stm32/pwr.h>

#include "stm32.h"

_Static_assert(CLOCK_HZ == 16000000 / 1 * 10 / 8, "the fragment must name this clock");

/* The PLL makes 20 MHz from the internal 16, which is the most that the flash serves with no wait
 * state. The generator runs from HSI48. */
static void start_clocks(void) {
    rcc_osc_on(RCC_HSI16);
    rcc_wait_for_osc_ready(RCC_HSI16);
    rcc_set_main_pll(RCC_PLLCFGR_PLLSRC_HSI16, 1, 10, 0, 0, RCC_PLLCFGR_PLLR_DIV8);
    rcc_osc_on(RCC_PLL);
    rcc_wait_for_osc_ready(RCC_PLL);

    flash_set_ws(FLASH_ACR_LATENCY_0WS);
    flash_icache_enable();
    flash_dcache_enable();
    flash_prefetch_enable();

    rcc_set_sysclk_source(RCC_CFGR_SW_PLL);
    rcc_wait_for_sysclk_status(RCC_PLL);
    rcc_ahb_frequency = rcc_apb1_frequency = rcc_apb2_frequency = CLOCK_HZ;

    rcc_osc_on(RCC_HSI48);
    rcc_wait_for_osc_ready(RCC_HSI48);
    rcc_set_clock48_source(RCC_CCIPR_CLK48SEL_HSI48);
}

void board_setup(void) {
    start_clocks();

    /* Port G has a supply of its own, which must be declared valid. */
    rcc_periph_clock_enable(RCC_PWR);
    PWR_CR2 |= PWR_CR2_IOSV;
    rcc_periph_clock_enable(RCC_GPIOG);
    rcc_periph_clock_enable(RCC_LPUART1);
    /* A byte that arrives during a call must not leave the receiver blocked by an overrun. */
    USART_CR3(LPUART1) |= USART_CR3_OVRDIS;
    stm32_start(LPUART1, GPIOG, GPIO7 | GPIO8, GPIO_AF8);
}
