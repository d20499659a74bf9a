/* The vector table, reset, and the handler of every fault. No interrupt is ever enabled. */
#include <string.h>

#include "board.h"

#define AIRCR REGISTER(0xe000ed0c)
#define AIRCR_RESET_SYSTEM 0x05fa0004u /* VECTKEY and SYSRESETREQ */
#define CFSR REGISTER(0xe000ed28)
#define CPACR REGISTER(0xe000ed88)
#define CPACR_FPU_ON (0xfu << 20) /* full access to CP10 and CP11 */

/* The core stacks r0 to r3, r12, lr, pc and xPSR. */
#define STACKED_PC 6

extern uint8_t __stack_limit[], __stack_top[];
extern uint8_t __data_load[], __data_start[], __data_end[], __bss_start[], __bss_end[];

int main(void);
void reset_handler(void);

void reset_handler(void) {
#ifdef __ARM_FP
    CPACR |= CPACR_FPU_ON;
    __asm__ volatile("dsb\n"
                     "isb");
#endif
    memcpy(__data_start, __data_load, (uintptr_t)__data_end - (uintptr_t)__data_start);
    memset(__bss_start, 0, (uintptr_t)__bss_end - (uintptr_t)__bss_start);
    main();
}

__attribute__((used)) static void report_and_reset(const uint32_t *stacked) {
    if ((uintptr_t)stacked < (uintptr_t)__stack_limit) {
        hal_report_fault(HAL_FAULT_STACK_OVERFLOW, 0, CFSR);
    } else {
        int readable = (uintptr_t)stacked < (uintptr_t)__stack_top;
        hal_report_fault(HAL_FAULT_CRASH, readable ? stacked[STACKED_PC] : 0, CFSR);
    }
    AIRCR = AIRCR_RESET_SYSTEM;
    for (;;) {
    }
}

/* The stack pointer may be the cause, so the report runs on a new one, far below the frames of the
 * server. It could only cover the stacked pc if the stack was all but used up. */
__attribute__((naked)) static void fault_handler(void) {
    __asm__("mov r0, sp\n"
            "ldr r1, =__stack_limit + 128\n"
            "mov sp, r1\n"
            "b report_and_reset\n"
            ".ltorg");
}

/* The other faults are left disabled, so they arrive as a HardFault. */
__attribute__((section(".vectors"))) const struct {
    void *stack_top;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {__stack_top, reset_handler, fault_handler, fault_handler};
