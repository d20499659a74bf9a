/* The state as FIPS 202 has it: lane (x, y) is lanes[x + 5 * y], a native 64-bit integer. */
#ifndef PQMCU_KECCAK_STATE_H
#define PQMCU_KECCAK_STATE_H

#include <stdint.h>

typedef struct {
    uint64_t lanes[25];
} keccak_state;

#endif
