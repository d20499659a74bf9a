/* Up to three SHAKE streams at once: two on NEON, and one beside them on the scalar core. */
#ifndef PQMCU_SHAKE_BATCH_H
#define PQMCU_SHAKE_BATCH_H

#include <arm_neon.h>

#include "shake.h"

#define SHAKE_BATCH 3

typedef struct {
    uint64x2_t pair[KECCAK_STATE_BYTES / 8]; /* the first two streams, lane by lane, of 2 or 3 */
    keccak_state single;                     /* the last stream, of 1 or 3 */
    unsigned count, rate;
} shake_batch;

/* How many of the streams that are left to take next. Two pairs cost less than three and one. */
static inline unsigned shake_batch_size(unsigned left) {
    return left == 4 ? 2 : left < SHAKE_BATCH ? left : SHAKE_BATCH;
}

/* Starts `count` streams, each of the seed and then its own nonce in two bytes. `rate` is that of
 * SHAKE128 or SHAKE256, and `length` is a multiple of 8 and at most rate - 16. */
#define shake_batch_begin PQMCU_NAME(shake_batch_begin)
void shake_batch_begin(shake_batch *batch, unsigned count, unsigned rate, const uint8_t *seed,
                       size_t length, const uint16_t nonces[SHAKE_BATCH]);

/* Writes the next block of stream i to out + i * stride. */
#define shake_batch_squeeze PQMCU_NAME(shake_batch_squeeze)
void shake_batch_squeeze(shake_batch *batch, uint8_t *out, size_t stride);

#endif
