/* The Raspberry Pi Pico, from the RP2040 datasheet: the crystal, UART0 on GP0 and GP1, and the ways
 * from and to the boot ROM. There is no hal_random, since the chip has no generator fit for keys.
 */
#include "board.h"

#define XOSC_CTRL REGISTER(0x40024000)
#define XOSC_CTRL_ENABLE 0xfabaa0u /* the key 0xfab, and the range 1 to 15 MHz */
#define XOSC_STATUS REGISTER(0x40024004)
#define XOSC_STATUS_STABLE (1u << 31)
#define XOSC_STARTUP REGISTER(0x4002400c) /* in units of 256 periods */

#define CLK_REF_CTRL REGISTER(0x40008030)
#define CLK_REF_SELECTED REGISTER(0x40008038)
#define CLK_SYS_CTRL REGISTER(0x4000803c)
#define CLK_SYS_SELECTED REGISTER(0x40008044)
#define CLK_PERI_CTRL REGISTER(0x40008048)
enum { REF_FROM_XOSC = 2, SYS_FROM_REF = 0, PERI_ENABLE = 1 << 11 };

#define RESETS_CLEAR REGISTER(0x4000f000)
#define RESETS_DONE REGISTER(0x4000c008)
enum { RESET_IO = 1 << 5, RESET_PADS = 1 << 8, RESET_UART0 = 1 << 22 };

#define GP0_CTRL REGISTER(0x40014004)
#define GP1_CTRL REGISTER(0x4001400c)
#define GP1_PAD REGISTER(0x4001c008)
enum { FUNCTION_UART = 2, PAD_SCHMITT = 1 << 1, PAD_PULL_UP = 1 << 3, PAD_INPUT = 1 << 6 };

#define UART_DR REGISTER(0x40034000)
#define UART_FR REGISTER(0x40034018)
#define UART_IBRD REGISTER(0x40034024)
#define UART_FBRD REGISTER(0x40034028)
#define UART_LCR_H REGISTER(0x4003402c)
#define UART_CR REGISTER(0x40034030)
#define UART_IMSC REGISTER(0x40034038)
enum { FR_BUSY = 1 << 3, FR_RECEIVE_EMPTY = 1 << 4, FR_TRANSMIT_FULL = 1 << 5 };
enum { LCR_8_BITS_AND_FIFOS = 0x70, CR_ENABLE_BOTH_WAYS = 0x301, IMSC_BREAK = 1 << 9 };
#define DIVISOR_IN_64THS ((4 * CLOCK_HZ + BAUD / 2) / BAUD) /* 64 * clock / (16 * baud) */

#define NVIC_ISER REGISTER(0xe000e100)
enum { UART0_IRQ = 20 };

_Static_assert(CLOCK_HZ == 12000000, "the fragment must name the crystal's frequency");

/* The boot ROM jumps to an image's lowest address. This does what a reset would do from there. */
__attribute__((naked, used, section(".entry"))) static void entry(void) {
    __asm__("ldr r2, =vectors\n"
            "ldmia r2!, {r0, r1}\n"
            "mov sp, r0\n"
            "bx r1\n"
            ".ltorg");
}

/* Interrupts 0 to 20, which continue the table of any_timer.c. The host sends a break when it has
 * another image, and that ends even an endless loop. */
__attribute__((section(".vectors.interrupts"), used)) static void (*const interrupts[])(void) = {
    [UART0_IRQ] = system_reset,
};

static uintptr_t rom_pointer(uintptr_t address) {
    __asm__("" : "+r"(address)); /* the compiler takes so low an address for a null pointer */
    return *(const uint16_t *)address;
}

/* A plain reset would start whatever is in flash, so this starts the boot ROM's USB loader. */
void system_reset(void) {
    enum { FUNCTION_TABLE = 0x14, TABLE_LOOKUP = 0x18, RESET_TO_USB_BOOT = 'U' | 'B' << 8 };
    typedef void loader(uint32_t activity_pins, uint32_t disabled_interfaces);
    typedef loader *lookup(uintptr_t table, uint32_t code);
    while (UART_FR & FR_BUSY) {
    }
    lookup *find = (lookup *)rom_pointer(TABLE_LOOKUP);
    find(rom_pointer(FUNCTION_TABLE), RESET_TO_USB_BOOT)(0, 0);
    __builtin_unreachable();
}

void board_setup(void) {
    XOSC_STARTUP = (CLOCK_HZ / 1000 + 128) / 256; /* 1 ms */
    XOSC_CTRL = XOSC_CTRL_ENABLE;
    while (!(XOSC_STATUS & XOSC_STATUS_STABLE)) {
    }
    CLK_REF_CTRL = REF_FROM_XOSC;
    while (CLK_REF_SELECTED != 1 << REF_FROM_XOSC) {
    }
    CLK_SYS_CTRL = SYS_FROM_REF;
    while (CLK_SYS_SELECTED != 1 << SYS_FROM_REF) {
    }
    CLK_PERI_CTRL = PERI_ENABLE;

    const uint32_t blocks = RESET_IO | RESET_PADS | RESET_UART0;
    RESETS_CLEAR = blocks;
    while ((RESETS_DONE & blocks) != blocks) {
    }
    GP1_PAD = PAD_INPUT | PAD_PULL_UP | PAD_SCHMITT; /* or a loose wire would be a break */
    GP0_CTRL = FUNCTION_UART;
    GP1_CTRL = FUNCTION_UART;
    UART_IBRD = DIVISOR_IN_64THS / 64;
    UART_FBRD = DIVISOR_IN_64THS % 64;
    UART_LCR_H = LCR_8_BITS_AND_FIFOS;
    UART_CR = CR_ENABLE_BOTH_WAYS;
    UART_IMSC = IMSC_BREAK;
    NVIC_ISER = 1 << UART0_IRQ;
}

uint8_t hal_read(void) {
    while (UART_FR & FR_RECEIVE_EMPTY) {
    }
    return (uint8_t)UART_DR;
}

void hal_write(uint8_t byte) {
    while (UART_FR & FR_TRANSMIT_FULL) {
    }
    UART_DR = byte;
}
