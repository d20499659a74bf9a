#include "challenge.h"
#include "challenge_prime.h"
#include "encode.h"
#include "flow.h"
#include "wipe.h"

_Static_assert(BETA <= SMALL_PRIME / 2, "c s must be its own centred remainder");
_Static_assert(((int32_t)TAU << (D - 1)) < INT32_C(1) << (NUSSBAUMER_BITS - 1),
               "c t0 must fit the exact bits");

small_ntt_forward challenge_small_forward;
small_ntt_narrow challenge_small_narrow;
small_ntt_inverse challenge_small_inverse;

void challenge_prepare(challenge_factor *out, const challenge *c) {
    out->terms = *c;
    challenge_to_poly(&out->small, c, 1);
    challenge_small_forward(out->small.c, out->small.c);
}

void challenge_prepare_small(small_factor *out, const uint8_t packed[SMALL_BYTES]) {
    poly s;
    decode_small(&s, packed);
    challenge_small_forward(s.c, s.c);
    challenge_small_narrow(out, s.c);
    wipe(&s, sizeof s);
}

void challenge_times_small(poly *out, const challenge_factor *c, const small_factor *s) {
    small_ntt_multiply(out->c, c->small.c, s);
    challenge_small_inverse(out->c);
}

void flow_begin_ct0(sign_space *space) {
    challenge_to_poly(&space->row, &space->c.terms, 1);
    nussbaumer_prepare(&space->c.wide, space->row.c);
    space->c.scratch = &space->c.room;
}

void challenge_prepare_wide(wide_factor *out, const uint8_t packed[T0_BYTES]) {
#if KEEPS_T0_TRANSFORMED
    poly t0;
    decode_t0(&t0, packed);
    nussbaumer_transform(out, t0.c);
    wipe(&t0, sizeof t0);
#else
    *out = packed;
#endif
}

void challenge_times_wide(poly *out, const challenge_factor *c, const wide_factor *t0) {
#if KEEPS_T0_TRANSFORMED
    nussbaumer_multiply(&c->scratch->sum, &c->wide, t0);
#else
    decode_t0(out, *t0);
    nussbaumer_transform(&c->scratch->t0, out->c);
    nussbaumer_multiply(&c->scratch->sum, &c->wide, &c->scratch->t0);
#endif
    nussbaumer_finish(out->c, &c->scratch->sum);
}
