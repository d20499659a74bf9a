/* The variant's rounding functions by themselves, which whole signatures seldom drive to their
 * edges. mupq/families/dilithium/checks/rounding.py is the other end. */
#include "encode.h"
#include "operation.h"
#include "round.h"
#include "wire.h"

#define HINTS_AT_ONCE 32

/* Results go to the host, or for a sweep into a digest. */
typedef void reporter(uint32_t *digest, const uint8_t *bytes, size_t length);

static void send(uint32_t *digest, const uint8_t *bytes, size_t length) {
    (void)digest;
    output(CHANNEL_DATA, bytes, length);
}

/* Each step is a bijection of the digest, so one wrong word always shows. */
static void fold(uint32_t *digest, const uint8_t *bytes, size_t length) {
    for (size_t at = 0; at < length; at += 4) {
        *digest = (*digest << 5 | *digest >> 27) * 5 + load32(bytes + at);
    }
}

static void report_row(reporter *report, uint32_t *digest, const stored_row *row) {
    uint8_t bytes[3 * 16];
    for (unsigned n = 0; n < N; n++) {
        store24(bytes + 3 * (n % 16), (uint32_t)row_get(row, n));
        if (n % 16 == 15) {
            report(digest, bytes, sizeof bytes);
        }
    }
}

/* For 0 <= r < q: t1 and t0; w1 and the tagged low bits; then w1 again for each run of hints. */
__attribute__((cold)) static void round_every_way(reporter *report, uint32_t *digest,
                                                  const poly *r) {
    uint8_t packed[T1_BYTES + T0_BYTES], positions[HINTS_AT_ONCE];
    stored_row low;
    poly w = *r;

    encode_t(packed, packed + T1_BYTES, r);
    report(digest, packed, sizeof packed);
    round_commit(&low, &w);
    report(digest, (const uint8_t *)&w, W1_BYTES);
    report_row(report, digest, &low);
    for (unsigned first = 0; first < N; first += HINTS_AT_ONCE) {
        for (unsigned h = 0; h < HINTS_AT_ONCE; h++) {
            positions[h] = (uint8_t)(first + h);
        }
        w = *r;
        round_use_hints(&w, positions, HINTS_AT_ONCE);
        report(digest, (const uint8_t *)&w + first / 8 * W1_BITS, HINTS_AT_ONCE / 8 * W1_BITS);
    }
}

static int run_round(call *c) {
    poly r;
    receive_poly(&r, c->arg[0].bytes);
    round_every_way(send, NULL, &r);
    return 0;
}

/* first, count -> the digest of `count` polynomials of consecutive values from 256 `first` on. */
static int run_round_sweep(call *c) {
    uint32_t digest = 0;
    int32_t next = (int32_t)c->arg[0].length * N;
    poly r;
    for (size_t left = c->arg[1].length; left > 0; left--) {
        for (unsigned n = 0; n < N; n++, next++) {
            r.c[n] = (coeff)(next < Q ? next : next - Q);
        }
        round_every_way(fold, &digest, &r);
    }
    output(CHANNEL_DATA, &digest, sizeof digest);
    return 0;
}

/* w, c s2, c t0 -> the hint bits. Returns their number, or -1 if r0 is too large. */
static int run_hints(call *c) {
    stored_row low;
    poly p;
    receive_poly(&p, c->arg[0].bytes);
    round_commit(&low, &p);
    receive_poly(&p, c->arg[1].bytes);
    if (!round_low_fits(&low, &p)) {
        return -1;
    }
    receive_poly(&p, c->arg[2].bytes);
    unsigned count = round_make_hints(&low, &p);
    report_row(send, NULL, &low);
    return (int)count;
}

/* p, and a bound in three bytes. */
static int run_norm_below(call *c) {
    poly p;
    receive_poly(&p, c->arg[0].bytes);
    return round_norm_below(&p, (int32_t)load24(c->arg[1].bytes));
}

const IN_FLASH operation check_operations[] = {
    {"round", run_round}, {"round_sweep", run_round_sweep},
    {"hints", run_hints}, {"norm_below", run_norm_below},
    END_OF_OPERATIONS,
};
