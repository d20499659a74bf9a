/* How a simulator ends when it cannot go on. */
#ifndef SIM_FAIL_H
#define SIM_FAIL_H

#include <stddef.h>

enum { EXIT_STOPPED = 1, EXIT_USAGE = 2 };

/* Prints one line on standard error and exits. */
_Noreturn void fail(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Zeroed memory, or the end of the program. */
void *allocate(size_t count, size_t size);

#endif
