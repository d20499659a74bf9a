#include "challenge.h"
#include "encode.h"
#include "flow.h"
#include "unit.h"
#include "wipe.h"

/* Signing has set the unit up by now, for the key and for y. */
void challenge_prepare(challenge_factor *out, const challenge *c) {
    (void)out;
    UNROLL(32)
    for (unsigned n = 0; n < N; n++) {
        NTT_UNIT->work[n] = 0;
    }
    for (unsigned n = 0; n < TAU; n++) {
        NTT_UNIT->work[c->position[n]] = n < c->positive ? 1 : -1;
    }
    unit_select(CHALLENGE_FACTOR);
    ntt_unit_run(NTT_FORWARD | NTT_KEEP);
}

void challenge_prepare_small(small_factor *out, const uint8_t packed[SMALL_BYTES]) {
    unit_begin();
    decode_small(UNIT_WORK, packed);
    unit_finish(out, NTT_FORWARD, NTT_UNIT->work);
}

void challenge_prepare_wide(wide_factor *out, const uint8_t packed[T0_BYTES]) {
    *out = packed;
}

void challenge_times_small(poly *out, const challenge_factor *c, const small_factor *s) {
    (void)c;
    unit_copy(NTT_UNIT->multiply, s->c);
    unit_finish(out, NTT_INVERSE, NTT_UNIT->centred);
}

void challenge_times_wide(poly *out, const challenge_factor *c, const wide_factor *t0) {
    (void)c;
    decode_t0(UNIT_WORK, *t0);
    unit_finish(out, NTT_FORWARD | NTT_MULTIPLY | NTT_INVERSE, NTT_UNIT->centred);
}

/* The unit clears y and the last product while the core wipes the key. */
void flow_wipe_key(signing_key *key) {
    ntt_unit_run(NTT_CLEAR);
    wipe(&key->secret, sizeof key->secret);
}
