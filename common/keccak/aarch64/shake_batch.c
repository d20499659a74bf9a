#include "shake_batch.h"

#include <string.h>

#include "compiler.h"

#define keccak_permute_pair PQMCU_NAME(keccak_permute_pair)
void keccak_permute_pair(uint64x2_t *pair);

#define keccak_permute_three PQMCU_NAME(keccak_permute_three)
void keccak_permute_three(keccak_state *single, uint64x2_t *pair);

static uint64_t suffix(uint16_t nonce) {
    return nonce | (uint64_t)SHAKE_DOMAIN << 16;
}

void shake_batch_begin(shake_batch *batch, unsigned count, unsigned rate, const uint8_t *seed,
                       size_t length, const uint16_t nonces[SHAKE_BATCH]) {
    *batch = (shake_batch){.count = count, .rate = rate};
    if (count >= 2) {
        for (size_t at = 0; at < length; at += 8) {
            batch->pair[at / 8] = vdupq_lane_u64(vreinterpret_u64_u8(vld1_u8(seed + at)), 0);
        }
        batch->pair[length / 8] = (uint64x2_t){suffix(nonces[0]), suffix(nonces[1])};
        batch->pair[rate / 8 - 1] = vdupq_n_u64(UINT64_C(1) << 63);
    }
    if (count % 2) {
        memcpy(batch->single.bytes, seed, length);
        vst1_u8(batch->single.bytes + length, vcreate_u8(suffix(nonces[count - 1])));
        batch->single.bytes[rate - 1] = 0x80;
    }
}

/* Each rate is an odd number of lanes. */
ALWAYS_INLINE void extract(const shake_batch *batch, uint8_t *out, size_t stride, unsigned rate) {
    if (batch->count % 2) {
        memcpy(out + (batch->count - 1) * stride, batch->single.bytes, rate);
    }
    if (batch->count >= 2) {
        uint8_t *second = out + stride;
        UNROLL(10)
        for (unsigned at = 0; at + 8 < rate; at += 16) {
            uint64x2_t a = batch->pair[at / 8], b = batch->pair[at / 8 + 1];
            vst1q_u8(out + at, vreinterpretq_u8_u64(vtrn1q_u64(a, b)));
            vst1q_u8(second + at, vreinterpretq_u8_u64(vtrn2q_u64(a, b)));
        }
        uint8x16_t last = vreinterpretq_u8_u64(batch->pair[rate / 8 - 1]);
        vst1_u8(out + rate - 8, vget_low_u8(last));
        vst1_u8(second + rate - 8, vget_high_u8(last));
    }
}

void shake_batch_squeeze(shake_batch *batch, uint8_t *out, size_t stride) {
    if (batch->count == 1) {
        keccak_permute(&batch->single);
    } else if (batch->count == 2) {
        keccak_permute_pair(batch->pair);
    } else {
        keccak_permute_three(&batch->single, batch->pair);
    }
    if (batch->rate == SHAKE128_RATE) {
        extract(batch, out, stride, SHAKE128_RATE);
    } else {
        extract(batch, out, stride, SHAKE256_RATE);
    }
}
