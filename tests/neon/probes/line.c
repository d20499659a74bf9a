/* The serial line that serve.c expects, on standard input and output. */
#include <stdio.h>
#include <stdlib.h>

#include "bare.h"

void put_byte(uint8_t byte) {
    putchar(byte);
}

uint8_t get_byte(void) {
    int byte = getchar();
    if (byte == EOF) {
        exit(EXIT_SUCCESS);
    }
    return (uint8_t)byte;
}
