/* Runs the sampler of s1 and s2 under the timer, on streams that standard input stands in for. */
#include <stdio.h>
#include <string.h>

#include "hal.h"
#include "sample.h"
#include "shake_batch.h"
#include "timer.h"

static uint8_t stream[64 * SHAKE256_RATE];
static const uint8_t *next = stream;

void shake_batch_begin(shake_batch *batch, unsigned count, unsigned rate, const uint8_t *seed,
                       size_t length, const uint16_t nonces[SHAKE_BATCH]) {
    batch->count = count;
}

void shake_batch_squeeze(shake_batch *batch, uint8_t *out, size_t stride) {
    for (unsigned s = 0; s < batch->count; s++, next += SHAKE256_RATE) {
        memcpy(out + s * stride, next, SHAKE256_RATE);
    }
}

int main(void) {
    static uint8_t seed[LONG_SEED_BYTES], out[(L + K) * SMALL_BYTES];
    if (fread(stream, sizeof stream, 1, stdin) != 1) {
        return 1;
    }
    timer_setup();
    hal_timer_start();
    sample_secrets(out, seed);
    hal_timer_stop();
    return fwrite(out, sizeof out, 1, stdout) != 1;
}
