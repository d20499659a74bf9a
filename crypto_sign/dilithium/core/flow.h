/* The flow seam: where data lives. keygen.c, sign.c and verify.c hold the algorithms, and ask the
 * flow for one polynomial at a time, in order. What a call returns is the caller's to overwrite,
 * and lasts until the next call.
 *
 * A flow is a folder with these functions, flow_options.h (see row.h) and flow_types.h:
 *
 *   keygen_space, verify_space   the working memory of those operations
 *   signing_key                  a secret key as this flow wants it
 *   sign_space                   the working memory of signing, with `stored_row low[K]` */
#ifndef PQMCU_DILITHIUM_FLOW_H
#define PQMCU_DILITHIUM_FLOW_H

#include "flow_types.h"

/* Row i of A s1, as from an inverse transform. `sk` holds rho and s1 so far. */
#define flow_keygen_row PQMCU_NAME(flow_keygen_row)
poly *flow_keygen_row(keygen_space *space, const uint8_t *sk, unsigned i);

/* `sk` is valid, and outlives the key. */
#define flow_load_key PQMCU_NAME(flow_load_key)
void flow_load_key(signing_key *key, const uint8_t *sk);

#define flow_wipe_key PQMCU_NAME(flow_wipe_key)
void flow_wipe_key(signing_key *key);

/* Starts an attempt, whose mask y has the nonces from `nonce` on. `seed` outlives the attempt. */
#define flow_begin_attempt PQMCU_NAME(flow_begin_attempt)
void flow_begin_attempt(sign_space *space, const signing_key *key,
                        const uint8_t seed[LONG_SEED_BYTES], unsigned nonce);

/* Row i of w = A y, as from an inverse transform. From then on low[i] is the caller's. */
#define flow_w PQMCU_NAME(flow_w)
poly *flow_w(sign_space *space, const signing_key *key, unsigned i);

#define flow_set_challenge PQMCU_NAME(flow_set_challenge)
void flow_set_challenge(sign_space *space, const challenge *c);

/* Entries of z = y + c s1, of c s2 and of c t0, exactly. These may come in any order. */
#define flow_z PQMCU_NAME(flow_z)
poly *flow_z(sign_space *space, const signing_key *key, unsigned j);

#define flow_cs2 PQMCU_NAME(flow_cs2)
poly *flow_cs2(sign_space *space, const signing_key *key, unsigned i);

/* Comes before the first c t0 of an attempt. Few attempts get that far, so a multiplier may put
 * off some of its preparation until here. By default it does nothing. */
#define flow_begin_ct0 PQMCU_NAME(flow_begin_ct0)
void flow_begin_ct0(sign_space *space);

#define flow_ct0 PQMCU_NAME(flow_ct0)
poly *flow_ct0(sign_space *space, const signing_key *key, unsigned i);

/* Starts a verification. `a` is A, or NULL for the flow to sample it. */
#define flow_begin_verify PQMCU_NAME(flow_begin_verify)
void flow_begin_verify(verify_space *space, const uint8_t *sig, const uint8_t *pk, const matrix *a);

/* Entry j of the signature's z. It is only to be read. */
#define flow_verify_z PQMCU_NAME(flow_verify_z)
const poly *flow_verify_z(verify_space *space, unsigned j);

/* Row i of A z - c t1 2^d, as from an inverse transform, once all of z has been read. */
#define flow_verify_row PQMCU_NAME(flow_verify_row)
poly *flow_verify_row(verify_space *space, unsigned i);

#endif
