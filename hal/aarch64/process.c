/* The server as a Linux process, with the serial line on standard input and output. */
#include <err.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include "hal.h"
#include "timer.h"

/* All of it is painted before each measurement, so it is kept small enough for an L2 cache. */
#define STACK_BYTES (256ul << 10)
/* Below the stack, and wider than any frame. */
#define GUARD_BYTES (16ul << 20)
/* Of CPU time between two requests. */
#define WATCHDOG_SECONDS 20

static uint8_t *stack_limit;
static uint8_t unsent[4096];
static size_t unsent_bytes;

static void flush(void) {
    for (size_t at = 0; at < unsent_bytes;) {
        ssize_t written = write(STDOUT_FILENO, unsent + at, unsent_bytes - at);
        if (written <= 0) {
            _exit(EXIT_FAILURE);
        }
        at += (size_t)written;
    }
    unsent_bytes = 0;
}

void hal_write(uint8_t byte) {
    unsent[unsent_bytes++] = byte;
    if (unsent_bytes == sizeof unsent) {
        flush();
    }
}

uint8_t hal_read(void) {
    static uint8_t received[4096], *next, *end;
    if (next == end) {
        flush();
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = WATCHDOG_SECONDS}, NULL);
        ssize_t length = read(STDIN_FILENO, received, sizeof received);
        if (length <= 0) {
            _exit(EXIT_SUCCESS);
        }
        next = received;
        end = received + length;
    }
    return *next++;
}

int hal_random(uint8_t *out, size_t length) {
    return getrandom(out, length, 0) == (ssize_t)length ? 0 : -1;
}

static void on_signal(int number, siginfo_t *details, void *context) {
    if (number == SIGVTALRM) {
        errx(EXIT_FAILURE, "endless loop: still running after %d s of CPU time", WATCHDOG_SECONDS);
    }
    bool overflow = (uintptr_t)stack_limit - 1 - (uintptr_t)details->si_addr < GUARD_BYTES;
    hal_report_fault(overflow ? HAL_FAULT_STACK_OVERFLOW : HAL_FAULT_CRASH,
                     (uint32_t)((ucontext_t *)context)->uc_mcontext.pc, (uint32_t)number);
    flush();
    _exit(EXIT_FAILURE);
}

void hal_setup(void) {
    static uint8_t signal_stack[1 << 16];
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGVTALRM};
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        sigaction(signals[i], &action, NULL);
    }
    timer_setup();
}

/* A leaf with no frame, so that its stack pointer is its caller's. */
__attribute__((noinline)) uint8_t *hal_stack_pointer(void) {
    uint8_t *pointer;
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return pointer;
}

uint8_t *hal_stack_limit(void) {
    return stack_limit;
}

/* The linker sends the call of main here. The kernel's stack starts wherever the environment ends,
 * and the work of memset depends on alignment, so the server gets a stack of its own. */
void __real_main(void);
int __wrap_main(void);

int __wrap_main(void) {
    ucontext_t server;
    uint8_t *guard =
        mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (guard != MAP_FAILED && getcontext(&server) == 0 &&
        mprotect(guard + GUARD_BYTES, STACK_BYTES, PROT_READ | PROT_WRITE) == 0) {
        stack_limit = guard + GUARD_BYTES;
        server.uc_stack = (stack_t){.ss_sp = stack_limit, .ss_size = STACK_BYTES};
        server.uc_link = NULL;
        makecontext(&server, __real_main, 0);
        setcontext(&server);
    }
    err(EXIT_FAILURE, "cannot set up the stack");
}
