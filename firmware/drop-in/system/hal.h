/* pqm4's HAL, for folders that include it. The server owns the timer and the stack's paint. */
#ifndef PQMCU_PQM4_HAL_H
#define PQMCU_PQM4_HAL_H

/* The server's own HAL has this name too. */
#include "../../../hal/hal.h"
#include "../drop_in_console.h"

enum clock_mode { CLOCK_FAST, CLOCK_BENCHMARK };

#define hal_setup(clock) ((void)(clock))
#define hal_send_str(text) ((void)drop_in_puts(text, "\n"))
#define hal_get_time() ((uint64_t)0)
#define hal_get_stack_size() ((size_t)(hal_stack_pointer() - hal_stack_limit()))
#define hal_spraystack() ((void)0)
#define hal_checkstack() ((size_t)0)

#endif
