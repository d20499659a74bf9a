/* What all of the Armv7-M rings include. Instructions that have a 16-bit form are
 * written with .w, so that every one of them is word-aligned. */
#ifndef PQMCU_DILITHIUM_ARMV7M_FUNCTION_H
#define PQMCU_DILITHIUM_ARMV7M_FUNCTION_H

#include "armv7m.h"
#include "params.h"

#define Q_INVERSE 58728449 /* q^-1 modulo 2^32 */

#endif
