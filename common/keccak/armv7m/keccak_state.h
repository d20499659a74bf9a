/* The state in bit-interleaved form. words[2 * (x + 5 * y)] holds the even bits of lane (x, y) and
 * the next word its odd bits, each rotated by the fixed amount in keccak_rotations.h. */
#ifndef PQMCU_KECCAK_STATE_H
#define PQMCU_KECCAK_STATE_H

#include <stdint.h>

typedef struct {
    uint32_t words[50];
} keccak_state;

#endif
