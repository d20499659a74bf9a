/* How both cores multiply by a twiddle.
 *
 * A twiddle z is the fraction round(2^32 z / q). Its product with any 16-bit x wraps round to the
 * fraction of x z mod q, whose top 16 bits are at most 1.25 too low or 0.25 too high. Residues lie
 * 2^16 / q = 19.7 apart there, so after adding NUDGE, a product with q has the exact residue in its
 * top half, with |.| <= (q + 1) / 2. This is Plantard's "Efficient Word Size Modular Arithmetic".
 */
#ifndef PQMCU_ML_KEM_PLANTARD_H
#define PQMCU_ML_KEM_PLANTARD_H

#include "armv7m.h"
#include "params.h"

#define NUDGE 8

#endif
