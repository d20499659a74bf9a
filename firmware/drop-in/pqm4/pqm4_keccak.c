/* All of it is REPLACEABLE, since a folder may bring its own. */
#include "keccakf1600.h"
#include "sp800-185.h"

#include "compiler.h"
#include "shake.h"

#undef shake256 /* the plain name is pqm4's */

#define CSHAKE_DOMAIN 0x04
#define OURS(state) ((shake *)(state))

_Static_assert(sizeof(shake) <= sizeof(shake128ctx), "a context must hold a shake");

static void absorb_all(shake *s, size_t rate, const uint8_t *in, size_t length, uint8_t domain) {
    shake_init(s, rate);
    shake_absorb(s, in, length);
    shake_finish_domain(s, domain);
}

static void hash(uint8_t *out, size_t out_length, size_t rate, const uint8_t *in, size_t length,
                 uint8_t domain) {
    shake s;
    absorb_all(&s, rate, in, length, domain);
    shake_squeeze(&s, out, out_length);
}

/* left_encode of SP 800-185. Returns its length. */
static size_t absorb_number(shake *s, uint32_t number) {
    uint8_t bytes[5], count = 0;
    do {
        bytes[4 - count++] = (uint8_t)number;
    } while (number >>= 8);
    bytes[4 - count] = count;
    shake_absorb(s, bytes + 4 - count, count + 1u);
    return count + 1u;
}

static size_t absorb_string(shake *s, const uint8_t *bytes, size_t length) {
    size_t head = absorb_number(s, 8 * (uint32_t)length);
    if (length > 0) {
        shake_absorb(s, bytes, length);
    }
    return head + length;
}

static void cshake_begin(shake *s, size_t rate, const uint8_t *name, size_t name_length,
                         const uint8_t *custom, size_t custom_length) {
    const uint8_t zeros[SHAKE128_RATE] = {0};
    shake_init(s, rate);
    size_t absorbed = absorb_number(s, rate);
    absorbed += absorb_string(s, name, name_length);
    absorbed += absorb_string(s, custom, custom_length);
    shake_absorb(s, zeros, (rate - absorbed % rate) % rate);
}

/* In pqm4 a context of zeros serves without any call to start it, and CROSS squeezes one. */
static shake *started(void *context, uint8_t rate, uint8_t position) {
    shake *s = context;
    if (s->rate == 0) {
        s->rate = rate;
        s->position = position;
    }
    return s;
}

/* Each name gets a function of its own: a profile could not tell an alias from its original. */
#define DEFINE_ABSORB(name, context, rate)                                                         \
    REPLACEABLE void name(context *state, const uint8_t *in, size_t length) {                      \
        shake_absorb(started(state, rate, 0), in, length);                                         \
    }

#define DEFINE_SQUEEZE(name, context, rate, unit_bytes)                                            \
    REPLACEABLE void name(uint8_t *out, size_t units, context *state) {                            \
        shake_squeeze(started(state, rate, rate), out, units * (unit_bytes));                      \
    }

#define DEFINE_SHAKE(n)                                                                            \
    REPLACEABLE void shake##n(uint8_t *out, size_t out_length, const uint8_t *in, size_t length) { \
        hash(out, out_length, SHAKE##n##_RATE, in, length, SHAKE_DOMAIN);                          \
    }                                                                                              \
    REPLACEABLE void shake##n##_absorb(shake##n##ctx *state, const uint8_t *in, size_t length) {   \
        absorb_all(OURS(state), SHAKE##n##_RATE, in, length, SHAKE_DOMAIN);                        \
    }                                                                                              \
    DEFINE_SQUEEZE(shake##n##_squeezeblocks, shake##n##ctx, SHAKE##n##_RATE, SHAKE##n##_RATE)      \
    REPLACEABLE void shake##n##_inc_init(shake##n##incctx *state) {                                \
        shake_init(OURS(state), SHAKE##n##_RATE);                                                  \
    }                                                                                              \
    DEFINE_ABSORB(shake##n##_inc_absorb, shake##n##incctx, SHAKE##n##_RATE)                        \
    REPLACEABLE void shake##n##_inc_finalize(shake##n##incctx *state) {                            \
        shake_finish(started(state, SHAKE##n##_RATE, 0));                                          \
    }                                                                                              \
    DEFINE_SQUEEZE(shake##n##_inc_squeeze, shake##n##incctx, SHAKE##n##_RATE, 1)

#define DEFINE_CSHAKE(n)                                                                           \
    DEFINE_ABSORB(cshake##n##_inc_absorb, shake##n##incctx, SHAKE##n##_RATE)                       \
    DEFINE_SQUEEZE(cshake##n##_inc_squeeze, shake##n##incctx, SHAKE##n##_RATE, 1)                  \
    DEFINE_SQUEEZE(cshake##n##_simple_squeezeblocks, shake##n##ctx, SHAKE##n##_RATE,               \
                   SHAKE##n##_RATE)                                                                \
    REPLACEABLE void cshake##n##_inc_init(shake##n##incctx *state, const uint8_t *name,            \
                                          size_t name_length, const uint8_t *custom,               \
                                          size_t custom_length) {                                  \
        cshake_begin(OURS(state), SHAKE##n##_RATE, name, name_length, custom, custom_length);      \
    }                                                                                              \
    REPLACEABLE void cshake##n##_inc_finalize(shake##n##incctx *state) {                           \
        shake_finish_domain(OURS(state), CSHAKE_DOMAIN);                                           \
    }                                                                                              \
    REPLACEABLE void cshake##n(uint8_t *out, size_t out_length, const uint8_t *name,               \
                               size_t name_length, const uint8_t *custom, size_t custom_length,    \
                               const uint8_t *in, size_t length) {                                 \
        if (name_length == 0 && custom_length == 0) {                                              \
            shake##n(out, out_length, in, length);                                                 \
            return;                                                                                \
        }                                                                                          \
        shake s;                                                                                   \
        cshake_begin(&s, SHAKE##n##_RATE, name, name_length, custom, custom_length);               \
        shake_absorb(&s, in, length);                                                              \
        shake_finish_domain(&s, CSHAKE_DOMAIN);                                                    \
        shake_squeeze(&s, out, out_length);                                                        \
    }                                                                                              \
    REPLACEABLE void cshake##n##_simple_absorb(shake##n##ctx *state, uint16_t custom,              \
                                               const uint8_t *in, size_t length) {                 \
        const uint8_t bytes[] = {(uint8_t)custom, (uint8_t)(custom >> 8)};                         \
        cshake_begin(OURS(state), SHAKE##n##_RATE, NULL, 0, bytes, sizeof bytes);                  \
        shake_absorb(OURS(state), in, length);                                                     \
        shake_finish_domain(OURS(state), CSHAKE_DOMAIN);                                           \
    }                                                                                              \
    REPLACEABLE void cshake##n##_simple(uint8_t *out, size_t out_length, uint16_t custom,          \
                                        const uint8_t *in, size_t length) {                        \
        shake##n##ctx state;                                                                       \
        cshake##n##_simple_absorb(&state, custom, in, length);                                     \
        shake_squeeze(OURS(&state), out, out_length);                                              \
    }

#define DEFINE_SHA3(n)                                                                             \
    REPLACEABLE void sha3_##n(uint8_t *out, const uint8_t *in, size_t length) {                    \
        hash(out, n / 8, SHA3_##n##_RATE, in, length, SHA3_DOMAIN);                                \
    }                                                                                              \
    REPLACEABLE void sha3_##n##_inc_init(sha3_##n##incctx *state) {                                \
        shake_init(OURS(state), SHA3_##n##_RATE);                                                  \
    }                                                                                              \
    DEFINE_ABSORB(sha3_##n##_inc_absorb, sha3_##n##incctx, SHA3_##n##_RATE)                        \
    REPLACEABLE void sha3_##n##_inc_finalize(uint8_t *out, sha3_##n##incctx *state) {              \
        shake_finish_domain(OURS(state), SHA3_DOMAIN);                                             \
        shake_squeeze(OURS(state), out, n / 8);                                                    \
    }

DEFINE_SHAKE(128)
DEFINE_SHAKE(256)
DEFINE_CSHAKE(128)
DEFINE_CSHAKE(256)
DEFINE_SHA3(256)
DEFINE_SHA3(384)
DEFINE_SHA3(512)

REPLACEABLE void KeccakF1600_StatePermute(uint64_t *state) {
    keccak_permute((keccak_state *)state);
}

REPLACEABLE void KeccakF1600_StateXORBytes(uint64_t *state, const uint8_t *in, unsigned offset,
                                           unsigned length) {
    keccak_xor_bytes((keccak_state *)state, offset, in, length);
}

REPLACEABLE void KeccakF1600_StateExtractBytes(uint64_t *state, uint8_t *out, unsigned offset,
                                               unsigned length) {
    keccak_extract_bytes((const keccak_state *)state, offset, out, length);
}
