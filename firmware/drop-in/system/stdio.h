/* The C library's, but all that is printed, to whichever stream, goes to the host's terminal. */
#ifndef PQMCU_STDIO_H
#define PQMCU_STDIO_H

#if __has_include_next(<stdio.h>)
#include_next <stdio.h>
#endif

#include "../drop_in_console.h"

#undef putchar
#undef putc
#define printf(...) drop_in_printf(__VA_ARGS__)
#define fprintf(stream, ...) drop_in_printf(__VA_ARGS__)
#define vprintf(format, arguments) drop_in_vprintf(format, arguments)
#define vfprintf(stream, format, arguments) drop_in_vprintf(format, arguments)
#define puts(text) drop_in_puts(text, "\n")
#define perror(text) ((void)puts(text))
#define fputs(text, stream) drop_in_puts(text, "")
#define putchar(letter) drop_in_puts((const char[]){(char)(letter), 0}, "")
#define putc(letter, stream) putchar(letter)
#define fputc(letter, stream) putchar(letter)
#define fflush(stream) 0

#endif
