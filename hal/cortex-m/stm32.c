#include "stm32.h"

#include <libopencm3/stm32/rng.h>

/* A word takes about 40 periods of the generator's clock. */
#define RNG_POLLS 10000

static uint32_t line;

void stm32_start(uint32_t usart, uint32_t gpio_port, uint16_t pins, uint8_t alternate_function) {
    /* The pull-up keeps a loose receive wire from making up bytes. */
    gpio_set_af(gpio_port, alternate_function, pins);
    gpio_mode_setup(gpio_port, GPIO_MODE_AF, GPIO_PUPD_PULLUP, pins);

    /* From reset a USART has 8 data bits, no parity, one stop bit and no flow control. */
    line = usart;
    usart_set_baudrate(line, BAUD);
    usart_set_mode(line, USART_MODE_TX_RX);
    usart_enable(line);

    rcc_periph_clock_enable(RCC_RNG);
    rng_enable();
}

uint8_t hal_read(void) {
    return (uint8_t)usart_recv_blocking(line);
}

void hal_write(uint8_t byte) {
    usart_send_blocking(line, byte);
}

/* Fails on a clock or seed error, where the library's blocking call would wait for ever. */
static bool next_word(uint32_t *word) {
    for (unsigned poll = 0; poll < RNG_POLLS; poll++) {
        if (rng_get_random(word)) {
            return true;
        }
    }
    return false;
}

int hal_random(uint8_t *out, size_t length) {
    uint32_t word = 0;
    for (size_t i = 0; i < length; i++, word >>= 8) {
        if (i % sizeof word == 0 && !next_word(&word)) {
            return -1;
        }
        out[i] = (uint8_t)word;
    }
    return 0;
}
