/* What stands behind a drop-in's printf and assert. The headers in system/ lead here. */
#ifndef PQMCU_DROP_IN_CONSOLE_H
#define PQMCU_DROP_IN_CONSOLE_H

#include <stdarg.h>

/* A macro's value as a string. */
#define DROP_IN_TEXT(macro) DROP_IN_QUOTED(macro)
#define DROP_IN_QUOTED(words) #words

/* These stop the timer while they work. */
int drop_in_puts(const char *text, const char *ending);
void drop_in_put_number(unsigned long long number);
int drop_in_printf(const char *format, ...);
int drop_in_vprintf(const char *format, va_list arguments);

_Noreturn void drop_in_fail(const char *why);

#endif
