/* The state as FIPS 202 has it, in the order of the Keccak unit's 50 registers. */
#ifndef PQMCU_KECCAK_STATE_H
#define PQMCU_KECCAK_STATE_H

#include <stdint.h>

typedef struct {
    uint32_t words[50];
} keccak_state;

#endif
