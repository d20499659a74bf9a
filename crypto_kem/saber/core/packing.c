#include "packing.h"

#include "bit_fields.h"

/* The constants h1 and h2 of the specification, which turn truncation into rounding. */
#define H1 (1u << (Q_BITS - P_BITS - 1))
#define H2 ((1u << (P_BITS - 2)) - (1u << (P_BITS - T_BITS - 1)) + H1)

TEMPLATE void read_centred(coeff *restrict out, const word *restrict in, unsigned bits) {
    for (const coeff *end = out + N; out != end; out += WORD_BITS, in += bits) {
#define STEP(n)                                                                                    \
    out[n] = (coeff)((int)(field(in, n, bits) << (WORD_BITS - bits)) >> (WORD_BITS - bits));
        EACH_OF_GROUP(STEP)
#undef STEP
    }
}

/* Subtracts each field from the top of ten bits. What lies above those no longer counts. */
TEMPLATE void subtract_fields(coeff *restrict v, const word *restrict in, unsigned bits) {
    for (const coeff *end = v + N; v != end; v += WORD_BITS, in += bits) {
#define STEP(n) v[n] = (coeff)((unsigned)v[n] - (field(in, n, bits) << (P_BITS - bits)));
        EACH_OF_GROUP(STEP)
#undef STEP
    }
}

/* Writes the top `bits` of x + offset, which counts modulo 2^width. */
TEMPLATE void write_top(word *restrict out, const coeff *restrict in, unsigned offset,
                        unsigned width, unsigned bits) {
    for (const coeff *end = in + N; in != end; in += WORD_BITS, out += bits) {
        unsigned held = 0;
#define STEP(n)                                                                                    \
    held = put(out, n, bits, held, low_bits(((unsigned)in[n] + offset) >> (width - bits), bits));
        EACH_OF_GROUP(STEP)
#undef STEP
    }
}

NEVER_INLINE void unpack_q(poly *out, const uint8_t in[Q_BYTES]) {
    read_centred(out->c, (const word *)in, Q_BITS);
}

NEVER_INLINE void unpack_p(poly *out, const uint8_t in[P_BYTES]) {
    read_centred(out->c, (const word *)in, P_BITS);
}

/* How many coefficients' coins are counted at once, and a 1 at the foot of each run of ETA. */
enum { AT_ONCE = WORD_BITS / 16, RUNS = 2 * AT_ONCE };
#define FEET ((unsigned)(((UINT32_C(1) << (RUNS * ETA)) - 1) / ((1u << ETA) - 1)))

/* Each run of ETA bits becomes the number of its ones. */
TEMPLATE unsigned count_runs(unsigned x) {
    const unsigned three = (x & FEET) + (x >> 1 & FEET) + (x >> 2 & FEET);
    return three + (ETA > 3 ? x >> 3 & FEET : 0) + (ETA > 4 ? x >> 4 & FEET : 0);
}

TEMPLATE coeff binomial(const word *group, unsigned n) {
    const unsigned counts = count_runs(field(group, n / AT_ONCE, RUNS * ETA));
    const unsigned own = counts >> (n % AT_ONCE * 2 * ETA);
    return (coeff)((int)low_bits(own, ETA) - (int)low_bits(own >> ETA, ETA));
}

TEMPLATE void read_binomial(coeff *restrict out, const word *restrict in) {
    for (const coeff *end = out + N; out != end; out += WORD_BITS, in += 2 * ETA) {
#define STEP(n) out[n] = binomial(in, n);
        EACH_OF_GROUP(STEP)
#undef STEP
    }
}

NEVER_INLINE void unpack_coins(poly *out, const uint8_t in[COIN_BYTES]) {
    read_binomial(out->c, (const word *)in);
}

NEVER_INLINE void pack_q(uint8_t out[Q_BYTES], const poly *in) {
    write_top((word *)out, in->c, 0, Q_BITS, Q_BITS);
}

NEVER_INLINE void pack_rounded(uint8_t out[P_BYTES], const poly *in) {
    write_top((word *)out, in->c, H1, Q_BITS, P_BITS);
}

NEVER_INLINE void mask_message(uint8_t out[T_BYTES], poly *v, const uint8_t message[SEED_BYTES]) {
    subtract_fields(v->c, (const word *)message, 1);
    write_top((word *)out, v->c, H1, P_BITS, T_BITS);
}

NEVER_INLINE void unmask_message(uint8_t message[SEED_BYTES], poly *v, const uint8_t in[T_BYTES]) {
    subtract_fields(v->c, (const word *)in, T_BITS);
    write_top((word *)message, v->c, H2, P_BITS, 1);
}
