#include "encode.h"

#include "fields.h"
#include "secrecy.h"

REPLACEABLE bool secret_key_is_valid(const uint8_t *sk) {
    /* 2 eta is a field's top bit, so a field is too large when it has that bit and another. Adding
     * ones to the lower bits carries into the top one exactly when one of them is set. */
    const uint32_t ones = SMALL_BITS == 3 ? 0x249249 : 0x11111111; /* bit 0 of each field */
    const uint32_t top = ones * (2 * ETA);
    const uint32_t lower = top - ones;
    uint32_t excess = 0;
    UNROLL(4)
    for (unsigned at = SK_S1(0); at < SK_T0(0); at += SMALL_BITS) {
        uint32_t fields = load_small_fields(sk + at);
        excess |= fields & ((fields & lower) + lower);
    }
    excess &= top;
    uint8_t malformed = (uint8_t)((excess | (0 - excess)) >> 31);
    PUBLIC_VALUE(malformed, "whether a key is well-formed is reported to the caller");
    return !malformed;
}

REPLACEABLE void decode_small(poly *out, const uint8_t in[SMALL_BYTES]) {
    fields_read(out->c, in, N, SMALL_FIELD);
}

REPLACEABLE void decode_t0(poly *out, const uint8_t in[T0_BYTES]) {
    fields_read(out->c, in, N, T0_FIELD);
}

REPLACEABLE void decode_t1(poly *out, const uint8_t in[T1_BYTES]) {
    fields_read(out->c, in, N, T1_FIELD);
}

REPLACEABLE void decode_z(coeff *out, const uint8_t *in, unsigned count) {
    fields_read(out, in, count, Z_FIELD);
}

static inline uint32_t z_field(int32_t z) {
    return (uint32_t)(GAMMA1 - z);
}

REPLACEABLE void encode_z(uint8_t out[Z_BYTES], const poly *z) {
    fields_write(out, z, Z_BITS, z_field);
}

static inline uint32_t w1_field(int32_t w1) {
    return (uint32_t)w1;
}

REPLACEABLE void encode_w1(uint8_t out[W1_BYTES], const poly *w1) {
    fields_write(out, w1, W1_BITS, w1_field);
}

/* t = 2^d t1 + t0 with -2^(d-1) < t0 <= 2^(d-1), and t0's field is 2^(d-1) - t0. */
static inline uint32_t t1_field(int32_t t) {
    return (uint32_t)(t + T0_FIELD.offset - 1) >> D;
}

static inline uint32_t t0_field(int32_t t) {
    return (uint32_t)(T0_FIELD.offset - t) & field_mask(D);
}

REPLACEABLE void encode_t(uint8_t t1[T1_BYTES], uint8_t t0[T0_BYTES], const poly *t) {
    fields_write(t1, t, T1_BITS, t1_field);
    fields_write(t0, t, T0_BITS, t0_field);
}
