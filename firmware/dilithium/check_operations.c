/* The variant's rounding functions and samplers by themselves, which whole signatures seldom drive
 * to their edges. rounding.py and samplers.py in mupq/families/dilithium/checks are the other end.
 */
#include "api_operation.h"
#include "encode.h"
#include "flow.h"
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

/* Nothing here is timed, so it may as well be small. */
#define COLD static NEVER_INLINE __attribute__((cold))

COLD int run_sample_secrets(call *c) {
    uint8_t packed[(L + K) * SMALL_BYTES];
    sample_secrets(packed, c->arg[0].bytes);
    output(CHANNEL_DATA, packed, sizeof packed);
    return 0;
}

/* seed, nonce -> y, and then its first entry again. */
COLD int run_sample_masks(call *c) {
    poly y[L];
    sample_masks(y, c->arg[0].bytes, (unsigned)c->arg[1].length);
    for (unsigned j = 0; j < L; j++) {
        send_coefficients(y[j].c, N);
    }
    y[0] = (poly){{0}};
    sample_mask_add(y, c->arg[0].bytes, (unsigned)c->arg[1].length);
    send_coefficients(y[0].c, N);
    return 0;
}

COLD int run_sample_challenge(call *c) {
    challenge sampled;
    poly p;
    sample_challenge(&sampled, c->arg[0].bytes);
    challenge_to_poly(&p, &sampled, 1);
    send_coefficients(p.c, N);
    return 0;
}

/* sk -> row 0 of A s1. */
COLD int run_keygen_row(call *c) {
    keygen_space space;
    send_coefficients(flow_keygen_row(&space, c->arg[0].bytes, 0)->c, N);
    return 0;
}

/* A frame may have at most 32 KiB on the AVR, so this is apart from the key's. */
COLD void send_w(const signing_key *key, const uint8_t seed[LONG_SEED_BYTES]) {
    sign_space space;
    flow_begin_attempt(&space, key, seed, 0);
    send_coefficients(flow_w(&space, key, 0)->c, N);
}

/* sk -> row 0 of A y, where the start of sk is the seed of y. */
COLD int run_sign_row(call *c) {
    signing_key key;
    flow_load_key(&key, c->arg[0].bytes);
    send_w(&key, c->arg[0].bytes);
    return 0;
}

/* pk, sig -> row 0 of A z - c t1 2^d. */
COLD int run_verify_row(call *c) {
    verify_space space;
    flow_begin_verify(&space, c->arg[1].bytes, c->arg[0].bytes, NULL);
    for (unsigned j = 0; j < L; j++) {
        flow_verify_z(&space, j);
    }
    send_coefficients(flow_verify_row(&space, 0)->c, N);
    return 0;
}

const IN_FLASH operation check_operations[] = {
    ENTRY(round),
    ENTRY(round_sweep),
    ENTRY(hints),
    ENTRY(norm_below),
    ENTRY(sample_secrets),
    ENTRY(sample_masks),
    ENTRY(sample_challenge),
    ENTRY(keygen_row),
    ENTRY(sign_row),
    ENTRY(verify_row),
    END_OF_OPERATIONS,
};
