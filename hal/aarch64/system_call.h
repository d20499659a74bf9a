/* A system call that takes no stack, so that the timers add nothing to the depth that is found. */
#ifndef PQMCU_HAL_AARCH64_SYSTEM_CALL_H
#define PQMCU_HAL_AARCH64_SYSTEM_CALL_H

#include <stdbool.h>
#include <sys/syscall.h>

#include "compiler.h"

ALWAYS_INLINE long system_call(long number, long first, long second, long third) {
    register long x8 __asm__("x8") = number, x0 __asm__("x0") = first;
    register long x1 __asm__("x1") = second, x2 __asm__("x2") = third;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
    return x0;
}

ALWAYS_INLINE bool read_count(int file, uint64_t *count) {
    return system_call(SYS_read, file, (long)count, sizeof *count) == sizeof *count;
}

#endif
