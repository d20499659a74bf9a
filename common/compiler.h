/* What we ask of the compiler beyond C11. GCC and Clang provide all of it. */
#ifndef PQMCU_COMPILER_H
#define PQMCU_COMPILER_H

#include <stdint.h>

/* A portable default. A variant replaces it by defining a function of the same name. Even with
 * link-time optimisation it keeps a frame of its own, where wipe_stack expects secrets. */
#define REPLACEABLE __attribute__((weak, noinline))

/* A template: it is only quick once its constant arguments are folded in. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Keeps a frame off the stack except while its function runs. */
#define NEVER_INLINE __attribute__((noinline))

/* Makes the compiler forget what it knows of a variable. If it knew that a secret has only two
 * values, it might branch on which. */
#define OPAQUE(variable) __asm__("" : "+r"(variable))

/* Declares a macro that a manifest's `options` may set, and which values it may have. It stands at
 * the start of a line, below the macro's default. */
#define OPTION(name, is_allowed, allowed) _Static_assert(is_allowed, #name " must be " allowed)

/* Unrolls the loop that follows, except in builds for size. */
#if (defined(__clang__) || __GNUC__ >= 8) && !defined(__OPTIMIZE_SIZE__)
#define PQMCU_PRAGMA(text) _Pragma(#text)
#define UNROLL(times) PQMCU_PRAGMA(GCC unroll times)
#else
#define UNROLL(times)
#endif

/* Qualifies a constant table, and pointers into it. The AVR would otherwise copy it to RAM.
 * Without volatile, the loop optimiser of avr-gcc 5 reads RAM at the address of the table. */
#ifdef __FLASH
#define IN_FLASH volatile __flash
#else
#define IN_FLASH
#endif

_Static_assert((INT32_C(-1) >> 1) == -1, "right shifts of negative values must keep the sign");
_Static_assert((int32_t)UINT32_MAX == -1, "conversions to signed types must wrap");

#endif
