/* Two sweeps that would take thousands of calls from the host. Each changes its first argument in
 * one place after another, and stops at the first change that goes unnoticed: the status is then 1,
 * and the length tells the place. */
#include "api_operation.h"
#include "encode.h"

/* Of two equal parts of a ciphertext, each bit. */
static int run_sweep_compare(call *c) {
    const size_t length = c->arg[0].length;
    for (c->length = 0; c->length < length; c->length++) {
        for (unsigned bit = 1; bit <= UINT8_MAX; bit <<= 1) {
            BYTES(0)[c->length] ^= (uint8_t)bit;
            if (!ciphertext_difference(BYTES(0), BYTES(1), length)) {
                return 1;
            }
            BYTES(0)[c->length] ^= (uint8_t)bit;
        }
    }
    return 0;
}

/* Returns what the field was. */
static unsigned swap_field(uint8_t key[KEY_BYTES], unsigned n, unsigned value) {
    uint8_t *const pair = key + 3 * n / 2;
    const unsigned shift = n % 2 * 4, both = pair[0] | (unsigned)pair[1] << 8;
    const unsigned old = both >> shift & 0xfff, changed = both ^ (old ^ value) << shift;
    pair[0] = (uint8_t)changed;
    pair[1] = (uint8_t)(changed >> 8);
    return old;
}

static bool is_noticed(call *c, unsigned n, unsigned value) {
    const unsigned old = swap_field(BYTES(0), n, value);
    c->length = n;
    return key_excess(BYTES(0)) && swap_field(BYTES(0), n, old);
}

/* Of a good polynomial of a key: q in every field, and every larger value in both halves of some
 * three bytes. */
static int run_sweep_modulus(call *c) {
    bool noticed = true;
    for (unsigned n = 0; noticed && n < N; n++) {
        noticed = is_noticed(c, n, Q);
    }
    for (unsigned n = 2 * Q; noticed && n < 2u << KEY_BITS; n++) {
        noticed = is_noticed(c, n % N, n / 2);
    }
    return !noticed;
}

const IN_FLASH operation check_operations[] = {
    ENTRY(sweep_compare),
    ENTRY(sweep_modulus),
    END_OF_OPERATIONS,
};
