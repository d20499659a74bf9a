#include "entropy.h"

#include <string.h>

#include "randombytes.h"
#include "secrecy.h"

static const uint8_t *next;
static size_t remaining;

void entropy_supply(const uint8_t *bytes, size_t length) {
    next = bytes;
    remaining = length;
    SECRET_BYTES(bytes, length);
}

size_t entropy_remaining(void) {
    return remaining;
}

int randombytes(uint8_t *out, size_t length) {
    if (length > remaining) {
        return -1;
    }
    if (length > 0) {
        memcpy(out, next, length);
        next += length;
        remaining -= length;
    }
    return 0;
}
