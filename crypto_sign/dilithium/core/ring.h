/* The ring seam: Z_q[x] / (x^256 + 1) through the NTT.
 *
 * A ring is a folder with the three functions marked "required" and a ring_types.h, which gives:
 *
 *   coeff             a signed integer type that holds at least (-q, q)
 *   poly              struct { coeff c[N]; }
 *   ntt_poly          a struct that starts with `poly p`; the rest is the ring's own, such as
 *                     what it precomputes for its products
 *   RING_INTT_BOUND   the inverse transforms return |x| < RING_INTT_BOUND <= 2^30
 *   RING_INTT_IS_CANONICAL   defined if they return 0 <= x < q
 *
 * ring_plain.h has the usual three types. A product may carry a constant factor (2^-32, say) if the
 * inverse transform takes it out again. The _public functions may take a time that depends on
 * their data. Their products go only to ring_intt_public, and their operands come only from
 * ring_ntt_public. They default to the constant-time ones. */
#ifndef PQMCU_DILITHIUM_RING_H
#define PQMCU_DILITHIUM_RING_H

#include "params.h"
#include "ring_types.h"

/* Products are formed in runs whose start and length are multiples of this. None is empty. */
#define RING_RUN 16

/* Required. Transforms `in`, with |x| <= 2^19, which is `&out->p` or does not overlap `out`.
 * For challenge-ntt, out->p must be the values of FIPS 204's NTT modulo q, with |x| <= 2^30. */
#define ring_ntt PQMCU_NAME(ring_ntt)
void ring_ntt(ntt_poly *out, const poly *in);

/* Required. a[n] *= b[first + n] for n < count. In: 0 <= a[n] < q. Out: |a[n]| < q. */
#define ring_multiply PQMCU_NAME(ring_multiply)
void ring_multiply(coeff *a, const ntt_poly *b, unsigned first, unsigned count);

/* Required. Transforms back, in place, what ring_dot gives or any sum of products with |x| < 8 q
 * (|x| < q where coeff has 24 bits). A ring that owns the matrix, and does not serve
 * flow-stream, need only take what its ring_dot gives. */
#define ring_intt PQMCU_NAME(ring_intt)
void ring_intt(poly *p);

/* out = the sum over j < count of a[j] * b[j], for 1 <= count <= L and 0 <= a[j] < q. */
#define ring_dot PQMCU_NAME(ring_dot)
void ring_dot(poly *out, const poly *a, const ntt_poly *b, unsigned count);

#define ring_ntt_public PQMCU_NAME(ring_ntt_public)
void ring_ntt_public(ntt_poly *out, const poly *in);

#define ring_multiply_public PQMCU_NAME(ring_multiply_public)
void ring_multiply_public(coeff *a, const ntt_poly *b, unsigned first, unsigned count);

#define ring_intt_public PQMCU_NAME(ring_intt_public)
void ring_intt_public(poly *p);

#define ring_dot_public PQMCU_NAME(ring_dot_public)
void ring_dot_public(poly *out, const poly *a, const ntt_poly *b, unsigned count);

/* Either ring_multiply or ring_multiply_public. */
typedef void ring_multiplier(coeff *a, const ntt_poly *b, unsigned first, unsigned count);

#endif
