/* The state in eight slices. Bit k of bytes[z][x + 5 y] is bit 8 k + z of lane (x, y), so that
 * rotating a lane moves whole bytes between slices and rotates each of them by itself. */
#ifndef PQMCU_KECCAK_STATE_H
#define PQMCU_KECCAK_STATE_H

#include <stdint.h>

typedef struct {
    uint8_t bytes[8][25];
} keccak_state;

#endif
