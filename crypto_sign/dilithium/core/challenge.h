/* The challenge seam: exact products of c with s1 or s2 ("small") and with t0 ("wide").
 *
 * A multiplier is a folder whose challenge_types.h gives the prepared form of each operand:
 * challenge_factor and, for flow-ram, small_factor and wide_factor. It brings the functions of the
 * flows that it serves. Only c is public. Products are exact integers: |c s| <= beta, and
 * |c t0| <= tau 2^12.
 *
 * So that a flow or ring that cannot serve it fails to build, that header may define:
 *
 *   CHALLENGE_NEEDS_FLOW_RAM      it brings only the functions for flow-ram
 *   CHALLENGE_NEEDS_FLOW_STREAM   or only those for flow-stream
 *   CHALLENGE_READS_NTT_VALUES    ring_ntt must give the values of FIPS 204's NTT */
#ifndef PQMCU_DILITHIUM_CHALLENGE_H
#define PQMCU_DILITHIUM_CHALLENGE_H

#include "challenge_types.h"
#include "sample.h"

#define challenge_prepare PQMCU_NAME(challenge_prepare)
void challenge_prepare(challenge_factor *out, const challenge *c);

/* For flow-ram, which prepares the key once. */

#define challenge_prepare_small PQMCU_NAME(challenge_prepare_small)
void challenge_prepare_small(small_factor *out, const uint8_t packed[SMALL_BYTES]);

#define challenge_prepare_wide PQMCU_NAME(challenge_prepare_wide)
void challenge_prepare_wide(wide_factor *out, const uint8_t packed[T0_BYTES]);

#define challenge_times_small PQMCU_NAME(challenge_times_small)
void challenge_times_small(poly *out, const challenge_factor *c, const small_factor *s);

#define challenge_times_wide PQMCU_NAME(challenge_times_wide)
void challenge_times_wide(poly *out, const challenge_factor *c, const wide_factor *t0);

/* For flow-stream, which has room for one polynomial: p->p *= c, for |x| <= 2^12. The rest of `p`
 * is scratch. The _public pair is for c t1. */

#define challenge_times PQMCU_NAME(challenge_times)
void challenge_times(ntt_poly *p, const challenge_factor *c);

/* out->p = c s. */
#define challenge_times_packed_small PQMCU_NAME(challenge_times_packed_small)
void challenge_times_packed_small(ntt_poly *out, const challenge_factor *c,
                                  const uint8_t packed[SMALL_BYTES]);

#define challenge_prepare_public PQMCU_NAME(challenge_prepare_public)
void challenge_prepare_public(challenge_factor *out, const challenge *c);

#define challenge_times_public PQMCU_NAME(challenge_times_public)
void challenge_times_public(ntt_poly *p, const challenge_factor *c);

#endif
