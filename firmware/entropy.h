/* The server's randombytes hands out bytes that the host sent, so that every variant sees the same
 * ones. It is no source of entropy, and exists in this firmware only. */
#ifndef PQMCU_ENTROPY_H
#define PQMCU_ENTROPY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Once these are used up, randombytes fails, unless it may go on with the chip's generator. */
void entropy_supply(const uint8_t *bytes, size_t length, bool then_generator);

size_t entropy_remaining(void);

#endif
