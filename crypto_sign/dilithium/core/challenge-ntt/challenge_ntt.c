#include "challenge.h"
#include "compiler.h"
#include "encode.h"
#include "poly.h"
#include "wipe.h"

REPLACEABLE void challenge_prepare(challenge_factor *out, const challenge *c) {
    challenge_to_poly(&out->p, c, 1);
    ring_ntt(out, &out->p);
}

static void prepare(poly *p) {
    ntt_poly transformed;
    ring_ntt(&transformed, p);
    poly_make_canonical(p, &transformed.p);
    wipe(&transformed, sizeof transformed);
}

REPLACEABLE void challenge_prepare_small(small_factor *out, const uint8_t packed[SMALL_BYTES]) {
    decode_small(out, packed);
    prepare(out);
}

REPLACEABLE void challenge_prepare_wide(wide_factor *out, const uint8_t packed[T0_BYTES]) {
    decode_t0(out, packed);
    prepare(out);
}

static void times_prepared(poly *out, const challenge_factor *c, const poly *factor) {
    ring_dot(out, factor, c, 1);
    ring_intt(out);
    poly_make_small(out);
}

REPLACEABLE void challenge_times_small(poly *out, const challenge_factor *c,
                                       const small_factor *s) {
    times_prepared(out, c, s);
}

REPLACEABLE void challenge_times_wide(poly *out, const challenge_factor *c, const wide_factor *t0) {
    times_prepared(out, c, t0);
}

REPLACEABLE void challenge_times(ntt_poly *p, const challenge_factor *c) {
    ring_ntt(p, &p->p);
    poly_make_canonical(&p->p, &p->p);
    ring_multiply(p->p.c, c, 0, N);
    ring_intt(&p->p);
    poly_make_small(&p->p);
}

REPLACEABLE void challenge_times_packed_small(ntt_poly *out, const challenge_factor *c,
                                              const uint8_t packed[SMALL_BYTES]) {
    decode_small(&out->p, packed);
    challenge_times(out, c);
}

REPLACEABLE void challenge_prepare_public(challenge_factor *out, const challenge *c) {
    challenge_to_poly(&out->p, c, 1);
    ring_ntt_public(out, &out->p);
}

REPLACEABLE void challenge_times_public(ntt_poly *p, const challenge_factor *c) {
    ring_ntt_public(p, &p->p);
    poly_make_canonical(&p->p, &p->p);
    ring_multiply_public(p->p.c, c, 0, N);
    ring_intt_public(&p->p);
    poly_make_small(&p->p);
}
