/* The Arduino Due. libopencm3 has its registers, and few functions. */
#include <libopencm3/sam/eefc.h>
#include <libopencm3/sam/gpio.h>
#include <libopencm3/sam/pmc.h>
#include <libopencm3/sam/uart.h>
#include <libopencm3/sam/wdt.h>

#include "board.h"

enum { ID_UART = 8, ID_PIOA = 11, ID_TRNG = 41 };
enum { PIN_RECEIVE = 1 << 8, PIN_TRANSMIT = 1 << 9 };

#define TRNG_CR REGISTER(TRNG_BASE)
#define TRNG_CR_ENABLE 0x524e4701u /* the key "RNG", and bit 0 */
#define TRNG_ISR REGISTER(TRNG_BASE + 0x1c)
#define TRNG_ISR_DATRDY 1u
#define TRNG_ODATA REGISTER(TRNG_BASE + 0x50)
#define TRNG_POLLS 10000 /* a word takes 84 cycles */

_Static_assert(CLOCK_HZ == 12000000, "the fragment must name the crystal's frequency");
_Static_assert(CLOCK_HZ % (16 * BAUD) == 0, "the UART has no fractional divider");

void board_setup(void) {
    WDT_MR = WDT_MR_WDDIS;

    /* From reset the core runs on the main clock, undivided. That becomes the crystal. */
    pmc_xtal_enable(true, 0xff);
    CKGR_MOR |= CKGR_MOR_KEY | CKGR_MOR_MOSCSEL;
    while (!(PMC_SR & PMC_SR_MOSCSELS)) {
    }
    /* No wait states and 64-bit accesses, as in pqm3. */
    EEFC_FMR(EEFC0) = EEFC_FMR_FAM;
    EEFC_FMR(EEFC1) = EEFC_FMR_FAM;

    pmc_peripheral_clock_enable(ID_PIOA);
    pmc_peripheral_clock_enable(ID_UART);
    gpio_init(PIOA, PIN_RECEIVE | PIN_TRANSMIT, GPIO_FLAG_PERIPHA | GPIO_FLAG_PULL_UP);
    UART_MR = UART_MR_PAR_NO;
    UART_BRGR = CLOCK_HZ / (16 * BAUD);
    UART_CR = UART_CR_RXEN | UART_CR_TXEN;

    pmc_peripheral_clock_enable(ID_TRNG);
    TRNG_CR = TRNG_CR_ENABLE;
}

uint8_t hal_read(void) {
    while (!(UART_SR & UART_SR_RXRDY)) {
    }
    return (uint8_t)UART_RHR;
}

void hal_write(uint8_t byte) {
    while (!(UART_SR & UART_SR_TXRDY)) {
    }
    UART_THR = byte;
}

int hal_random(uint8_t *out, size_t length) {
    for (size_t i = 0; i < length; i++) {
        for (unsigned poll = 0; !(TRNG_ISR & TRNG_ISR_DATRDY); poll++) {
            if (poll == TRNG_POLLS) {
                return -1;
            }
        }
        out[i] = (uint8_t)TRNG_ODATA;
    }
    return 0;
}
