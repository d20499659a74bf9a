/* The two primes, each with a root of unity of order 256. For C and assembly.
 *
 * A sum x is recovered from its residues as r1 + Q1 t, where t = (r2 - r1) / Q1 modulo Q2, centred.
 * That needs |x - r1| / Q1 <= Q2 / 2. */
#ifndef PQMCU_SABER_PRIMES_H
#define PQMCU_SABER_PRIMES_H

#define Q1 3329
#define ROOT1 17
#define Q2 7681
#define ROOT2 198
#define Q1_INVERSE 4520 /* modulo Q2 */

#ifndef __ASSEMBLER__
#include "params.h"

_Static_assert(INT32_C(1) * Q1 * Q1_INVERSE % Q2 == 1, "the inverse of Q1");
_Static_assert(((int32_t)L * N * ETA << (Q_BITS - 1)) / Q1 + 1 + 4 <= Q2 / 2,
               "the largest sum must be recovered from any |r1| <= 4 Q1");
#endif

#endif
