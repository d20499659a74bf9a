/* SHAKE and SHA-3 (FIPS 202), incremental: init, absorb any number of times, finish once, then
 * squeeze any number of times. A caller that hashed a secret wipes its `shake` afterwards. */
#ifndef PQMCU_SHAKE_H
#define PQMCU_SHAKE_H

/* Bytes in a block: 200 - 2 * (bits of the name) / 8. */
#define SHAKE128_RATE 168
#define SHAKE256_RATE 136
#define SHA3_256_RATE 136
#define SHA3_512_RATE 72

/* The suffix that separates the functions, with the first bit of the padding. */
#define SHAKE_DOMAIN 0x1f
#define SHA3_DOMAIN 0x06

/* Where a `shake` has its position, for assembly. */
#define SHAKE_POSITION 201

#ifndef __ASSEMBLER__
#include "keccak.h"

typedef struct {
    keccak_state state;
    uint8_t rate;
    /* Bytes of the current block already absorbed (< rate) or squeezed (<= rate). Finishing sets
     * it to the rate, so the first squeeze permutes like any other that starts a block. */
    uint8_t position;
} shake;

_Static_assert(offsetof(shake, position) == SHAKE_POSITION, "the layout that assembly expects");

#define shake_init PQMCU_NAME(shake_init)
#define shake_absorb PQMCU_NAME(shake_absorb)
#define shake_finish_domain PQMCU_NAME(shake_finish_domain)
#define shake_begin_stream PQMCU_NAME(shake_begin_stream)
#define shake_squeeze PQMCU_NAME(shake_squeeze)
#define shake256 PQMCU_NAME(shake256)

/* Starts an empty input. `rate` is one of the rates above. */
void shake_init(shake *s, size_t rate);

void shake_absorb(shake *s, const uint8_t *in, size_t n);

/* Ends the input with SHAKE_DOMAIN or SHA3_DOMAIN. A SHA-3 digest is the first bytes squeezed. */
void shake_finish_domain(shake *s, uint8_t domain);

static inline void shake_finish(shake *s) {
    shake_finish_domain(s, SHAKE_DOMAIN);
}

/* Init, absorb and finish in one, for SHAKE of a seed and a little-endian nonce: how lattice
 * schemes start each of their streams. `length` is a positive multiple of 8, below `rate`. */
void shake_begin_stream(shake *s, size_t rate, const uint8_t *seed, size_t length, uint16_t nonce);

/* Writes the next n bytes of output. Permutes only when a byte of the next block is needed. */
void shake_squeeze(shake *s, uint8_t *out, size_t n);

/* SHAKE256 in one call, leaving no state behind. `out` may overlap `in`. */
void shake256(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length);

#endif
#endif
