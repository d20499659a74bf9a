#include "drop_in_console.h"

#include <string.h>

#include "operation.h"

int drop_in_puts(const char *text, const char *ending) {
    UNMEASURED(output(CHANNEL_TEXT, text, strlen(text));
               output(CHANNEL_TEXT, ending, strlen(ending)));
    return 0;
}

/* Without the C library's formatting, which would bring its heap. */
static NEVER_INLINE void print_number(unsigned long long number) {
    char line[21], *first = line + sizeof line; /* 2^64 has 20 digits */
    *--first = '\n';
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    output(CHANNEL_TEXT, first, line + sizeof line - first);
}

void drop_in_put_number(unsigned long long number) {
    UNMEASURED(print_number(number));
}

static NEVER_INLINE int print(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int length = __builtin_vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length > 0) {
        char text[length + 1];
        output(CHANNEL_TEXT, text, __builtin_vsnprintf(text, sizeof text, format, arguments));
    }
    return length;
}

int drop_in_vprintf(const char *format, va_list arguments) {
    int length;
    UNMEASURED(length = print(format, arguments));
    return length;
}

int drop_in_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = drop_in_vprintf(format, arguments);
    va_end(arguments);
    return length;
}

/* The host starts the image afresh. */
_Noreturn void drop_in_fail(const char *why) {
    output(CHANNEL_FAILURE, why, strlen(why));
    for (;;) {
        hal_read();
    }
}
