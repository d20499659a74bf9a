/* The state is the 200 bytes of FIPS 202, which a little-endian core reads as its lanes. */
#ifndef PQMCU_KECCAK_STATE_H
#define PQMCU_KECCAK_STATE_H

#include <stdint.h>

typedef struct {
    _Alignas(8) uint8_t bytes[200];
} keccak_state;

#endif
