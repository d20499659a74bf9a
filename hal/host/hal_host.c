/* The server as an ordinary process, with the serial line on standard input and output. The
 * sanitizers change both time and stack, so neither is measured. */
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "hal.h"

/* Half of the 8 MiB that a process usually gets. */
#define STACK_BYTES (4ul << 20)

/* Of CPU time. The host names another limit in PQMCU_WATCHDOG_SECONDS. */
static int watchdog_seconds = 10;

static uintptr_t stack_limit;

static void on_watchdog(int signal_number) {
    (void)signal_number;
    fprintf(stderr, "endless loop: still running after %d s of CPU time\n", watchdog_seconds);
    __sanitizer_print_stack_trace();
    _exit(EXIT_FAILURE);
}

/* Nothing uses the heap, and the leak checker cannot start in some containers. */
const char *__asan_default_options(void) {
    return "detect_leaks=0";
}

void hal_setup(void) {
    static char output[BUFSIZ];
    setvbuf(stdout, output, _IOFBF, sizeof output);
    const char *limit = getenv("PQMCU_WATCHDOG_SECONDS");
    watchdog_seconds = limit ? atoi(limit) : watchdog_seconds;
    signal(SIGVTALRM, on_watchdog);
    stack_limit = (uintptr_t)hal_stack_pointer() - STACK_BYTES;
}

uint8_t hal_read(void) {
    static uint8_t input[BUFSIZ];
    static ssize_t next, end;
    if (next == end) {
        fflush(stdout);
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = watchdog_seconds}, NULL);
        next = 0;
        end = read(STDIN_FILENO, input, sizeof input);
        if (end <= 0) {
            exit(EXIT_SUCCESS);
        }
    }
    return input[next++];
}

void hal_write(uint8_t byte) {
    putchar_unlocked(byte);
}

void hal_timer_start(void) {}

uint64_t hal_timer_stop(void) {
    return 0;
}

uint8_t *hal_stack_pointer(void) {
    return __builtin_frame_address(0);
}

uint8_t *hal_stack_limit(void) {
    return (uint8_t *)stack_limit;
}

void hal_stack_paint(void) {}

const uint8_t *hal_stack_deepest(void) {
    return NULL;
}

void hal_fence(const void *start, size_t length) {
    ASAN_POISON_MEMORY_REGION(start, length);
}

void hal_unfence(const void *start, size_t length) {
    ASAN_UNPOISON_MEMORY_REGION(start, length);
}
