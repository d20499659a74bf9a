/* The one function that the application supplies. */
#ifndef PQMCU_RANDOMBYTES_H
#define PQMCU_RANDOMBYTES_H

#include <stddef.h>
#include <stdint.h>

/* Fills `out` from a cryptographic generator. Returns 0, or anything else when it cannot. */
int randombytes(uint8_t *out, size_t length);

#endif
