/* Start-up and the stack. avr-libc brings the vectors, and sets the stack pointer to __stack. */
#include <avr/io.h>

#include "atmega.h"

#define GUARD_BYTE 0x5b

extern uint8_t __stack_limit[];

/* The last of the data. No hardware guards the stack, so this is what an overflow spoils first. */
static volatile uint8_t guard[8] __attribute__((section(".noinit")));

#ifdef EXTERNAL_RAM
/* Runs before anything is pushed. */
__attribute__((naked, used, section(".init3"))) static void enable_external_ram(void) {
    __asm__ volatile("ldi r24, %0\n"
                     "sts %1, r24"
                     :
                     : "n"(_BV(SRE)), "n"(_SFR_MEM_ADDR(XMCRA)));
}
#endif

void hal_setup(void) {
    for (size_t i = 0; i < sizeof guard; i++) {
        guard[i] = GUARD_BYTE;
    }
    serial_setup();
    timer_setup();
}

void stack_check(void) {
    for (size_t i = 0; i < sizeof guard; i++) {
        if (guard[i] != GUARD_BYTE) {
            hal_report_fault(HAL_FAULT_STACK_OVERFLOW, 0, 0);
            __asm__ volatile("jmp 0");
        }
    }
}

/* SP names the next free byte, and the caller's is above the return address. */
__attribute__((naked)) uint8_t *hal_stack_pointer(void) {
    __asm__ volatile("in r24, __SP_L__\n"
                     "in r25, __SP_H__\n"
#ifdef __AVR_3_BYTE_PC__
                     "adiw r24, 1 + 3\n"
#else
                     "adiw r24, 1 + 2\n"
#endif
                     "ret");
}

uint8_t *hal_stack_limit(void) {
    return __stack_limit;
}
