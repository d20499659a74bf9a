/* What keccak_lanes.S offers beyond keccak.h. */
#ifndef PQMCU_KECCAK_LANES_H
#define PQMCU_KECCAK_LANES_H

#include "keccak.h"

#define keccak_clear PQMCU_NAME(keccak_clear)
#define keccak_xor_lanes PQMCU_NAME(keccak_xor_lanes)
#define keccak_extract_lanes PQMCU_NAME(keccak_extract_lanes)
#define keccak_flip_last_bit PQMCU_NAME(keccak_flip_last_bit)

void keccak_clear(keccak_state *state);

/* count >= 1, and the bytes may have any alignment. */
void keccak_xor_lanes(keccak_state *state, size_t first, const uint8_t *in, size_t count);
void keccak_extract_lanes(const keccak_state *state, size_t first, uint8_t *out, size_t count);

/* Flips the last bit of the first `lanes` lanes. */
void keccak_flip_last_bit(keccak_state *state, size_t lanes);

#endif
