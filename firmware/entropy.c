#include "entropy.h"

#include <string.h>

#include "compiler.h"
#include "hal.h"
#include "randombytes.h"
#include "secrecy.h"

static const uint8_t *next;
static size_t remaining;
static bool use_generator;

REPLACEABLE int hal_random(uint8_t *out, size_t length) {
    (void)out;
    (void)length;
    return -1;
}

void entropy_supply(const uint8_t *bytes, size_t length, bool then_generator) {
    use_generator = then_generator;
    next = bytes;
    remaining = length;
    SECRET_BYTES(bytes, length);
}

size_t entropy_remaining(void) {
    return remaining;
}

int randombytes(uint8_t *out, size_t length) {
    if (length > remaining) {
        return use_generator ? hal_random(out, length) : -1;
    }
    if (length > 0) {
        memcpy(out, next, length);
        next += length;
        remaining -= length;
    }
    return 0;
}
