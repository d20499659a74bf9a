#include "encode.h"
#include "fields_neon.h"

void decode_small(poly *out, const uint8_t in[SMALL_BYTES]) {
    unpack(out->c, in, N, SMALL_FIELD);
}

void decode_t0(poly *out, const uint8_t in[T0_BYTES]) {
    unpack(out->c, in, N, T0_FIELD);
}

void decode_t1(poly *out, const uint8_t in[T1_BYTES]) {
    unpack(out->c, in, N, T1_FIELD);
}

void decode_z(coeff *out, const uint8_t *in, unsigned count) {
    unpack(out, in, count, Z_FIELD);
}

static inline int32x4_t z_fields(int32x4_t z) {
    return GAMMA1 - z;
}

void encode_z(uint8_t out[Z_BYTES], const poly *z) {
    pack_wide(out, z, Z_BITS, z_fields);
}

/* Power2Round, as in encode.c. */
static inline int32x4_t t1_fields(int32x4_t t) {
    return (t + (T0_FIELD.offset - 1)) >> D;
}

static inline int32x4_t t0_fields(int32x4_t t) {
    return (T0_FIELD.offset - t) & (int32_t)field_mask(D);
}

void encode_t(uint8_t t1[T1_BYTES], uint8_t t0[T0_BYTES], const poly *t) {
    pack_wide(t1, t, T1_BITS, t1_fields);
    pack_wide(t0, t, T0_BITS, t0_fields);
}
