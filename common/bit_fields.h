/* Little-endian bit fields, moved a machine word at a time. As many fields as a word has bits fill
 * whole words, so within such a group every shift is a constant. A field has 1 to 15 bits, or where
 * a word has 32, up to 31. */
#ifndef PQMCU_BIT_FIELDS_H
#define PQMCU_BIT_FIELDS_H

#include <limits.h>

#include "compiler.h"

typedef unsigned word __attribute__((aligned(1), may_alias));
enum { WORD_BITS = CHAR_BIT * sizeof(word) };

/* Without optimisation each inlined copy would keep its own variables, too many for wipe_stack. */
#ifdef __OPTIMIZE__
#define TEMPLATE ALWAYS_INLINE
#else
#define TEMPLATE static inline
#endif

/* Unrolled by hand, since not every compiler in use can be asked to. */
#define FOUR(step, n) step(n) step(n + 1) step(n + 2) step(n + 3)
#define SIXTEEN(step, n) FOUR(step, n) FOUR(step, n + 4) FOUR(step, n + 8) FOUR(step, n + 12)
#define EACH_OF_GROUP(step)                                                                        \
    SIXTEEN(step, 0)                                                                               \
    if (WORD_BITS > 16) {                                                                          \
        SIXTEEN(step, 16)                                                                          \
    }

_Static_assert(WORD_BITS == 16 || WORD_BITS == 32, "a group has 16 or 32 fields");

TEMPLATE unsigned low_bits(unsigned x, unsigned bits) {
    return x & ((1u << bits) - 1);
}

/* Field n of a group, with any bits above it. */
TEMPLATE unsigned field(const word *group, unsigned n, unsigned bits) {
    const unsigned at = n * bits / WORD_BITS, shift = n * bits % WORD_BITS;
    const unsigned low = group[at] >> shift;
    return shift + bits <= WORD_BITS ? low : low | group[at + 1] << (-shift % WORD_BITS);
}

/* Appends field n of a group to the bits that are `held`, and returns those left over. */
TEMPLATE unsigned put(word *group, unsigned n, unsigned bits, unsigned held, unsigned value) {
    const unsigned at = n * bits / WORD_BITS, shift = n * bits % WORD_BITS;
    held |= value << shift;
    if (shift + bits < WORD_BITS) {
        return held;
    }
    group[at] = held;
    return shift + bits == WORD_BITS ? 0 : value >> (-shift % WORD_BITS);
}

#endif
