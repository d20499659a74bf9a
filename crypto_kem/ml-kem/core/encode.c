#include "encode.h"

#include "bit_fields.h"
#include "compare.h"

/* x modulo q, with |.| <= (q - 1) / 2. The quotient is exact: 20159 = round(2^26 / q). */
TEMPLATE int32_t centred(coeff x) {
    return x - Q * ((x * INT32_C(20159) + (INT32_C(1) << 25)) >> 26);
}

/* Compress, or for KEY_BITS the value in [0, q). It takes no division: with 1290167 =
 * round(2^32 / q), the product is x / q as a fraction of 2^32, near enough for a centred x. */
TEMPLATE unsigned compress(coeff x, unsigned bits) {
    const int32_t c = centred(x);
    if (bits == KEY_BITS) {
        return (unsigned)(c + (c >> 31 & Q));
    }
    return (unsigned)(((uint32_t)c * 1290167u + (UINT32_C(1) << (31 - bits))) >> (32 - bits));
}

/* Decompress of the lowest `bits` of y, or for KEY_BITS those as they are. */
TEMPLATE coeff decompress(unsigned y, unsigned bits) {
    y = low_bits(y, bits);
    if (bits == KEY_BITS) {
        return (coeff)y;
    }
    OPAQUE(y);
    return (coeff)(((uint32_t)y * Q + (1u << (bits - 1))) >> bits);
}

/* A word is written only after all of its coefficients have been read. */
TEMPLATE void write_fields(uint8_t *bytes, const poly *in, unsigned bits) {
    word *out = (word *)bytes;
    for (const coeff *x = in->c; x != in->c + N; x += WORD_BITS, out += bits) {
        unsigned held = 0;
#define STEP(n) held = put(out, n, bits, held, compress(x[n], bits));
        EACH_OF_GROUP(STEP)
#undef STEP
    }
}

/* Adds `sign` times each value to a coefficient, or if `sign` is 0 replaces it. */
TEMPLATE void read_fields(coeff *restrict x, unsigned count, const uint8_t *bytes, unsigned bits,
                          int sign) {
    const word *restrict in = (const word *)bytes;
    for (const coeff *end = x + count; x != end; x += WORD_BITS, in += bits) {
#define STEP(n)                                                                                    \
    x[n] = (coeff)((sign ? x[n] : 0) + (sign ? sign : 1) * decompress(field(in, n, bits), bits));
        EACH_OF_GROUP(STEP)
#undef STEP
    }
}

REPLACEABLE void encode_key(uint8_t out[KEY_BYTES], const poly *in) {
    write_fields(out, in, KEY_BITS);
}

REPLACEABLE void compress_u(uint8_t out[U_BYTES], const poly *in) {
    write_fields(out, in, U_BITS);
}

REPLACEABLE void compress_v(uint8_t out[V_BYTES], const poly *in) {
    write_fields(out, in, V_BITS);
}

REPLACEABLE void compress_message(uint8_t out[SEED_BYTES], const poly *in) {
    write_fields(out, in, 1);
}

REPLACEABLE void decode_key(coeff *out, const uint8_t *in, unsigned count) {
    read_fields(out, count, in, KEY_BITS, 0);
}

REPLACEABLE void decompress_u(poly *out, const uint8_t in[U_BYTES]) {
    read_fields(out->c, N, in, U_BITS, 0);
}

REPLACEABLE void subtract_v(poly *p, const uint8_t in[V_BYTES]) {
    read_fields(p->c, N, in, V_BITS, -1);
}

REPLACEABLE void add_message(poly *p, const uint8_t in[SEED_BYTES]) {
    read_fields(p->c, N, in, 1, 1);
}

/* Adding 2^12 - q to a field carries out of it if and only if it is at least q. */
REPLACEABLE unsigned key_excess(const uint8_t in[KEY_BYTES]) {
    unsigned sums = 0;
    for (const uint8_t *end = in + KEY_BYTES; in != end; in += KEY_BITS * sizeof(word)) {
#define STEP(n)                                                                                    \
    sums |= low_bits(field((const word *)in, n, KEY_BITS), KEY_BITS) + ((1u << KEY_BITS) - Q);
        EACH_OF_GROUP(STEP)
#undef STEP
    }
    return sums >> KEY_BITS;
}

REPLACEABLE uint8_t ciphertext_difference(const uint8_t *again, const uint8_t *ct, size_t length) {
    return compare_bytes(again, ct, length);
}
