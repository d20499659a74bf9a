/* What the AVR's Keccak offers beyond keccak.h. */
#ifndef PQMCU_KECCAK_AVR_H
#define PQMCU_KECCAK_AVR_H

#include "keccak.h"

/* keccak_permute, but it leaves copies of the state in its static scratch. */
#define keccak_permute_public PQMCU_NAME(keccak_permute_public)
void keccak_permute_public(keccak_state *state);

/* `lanes` is &state->bytes[0][first], and count >= 1. Each lane is 8 plain bytes. */
#define keccak_xor_lanes PQMCU_NAME(keccak_xor_lanes)
void keccak_xor_lanes(uint8_t *lanes, const uint8_t *in, uint8_t count);

#define keccak_extract_lanes PQMCU_NAME(keccak_extract_lanes)
void keccak_extract_lanes(const uint8_t *lanes, uint8_t *out, uint8_t count);

#endif
