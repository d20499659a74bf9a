/* What the constant-time check of every core shares: which bits of registers and memory are secret,
 * the marks that change that, and the file of findings (docs/simulator.md gives its format).
 *
 * Before each instruction a simulator calls calls_follow and secrets_reach, then applies its core's
 * rules to `registers`, `flags` and `memory`, with secrets_report for each leak. */
#ifndef SIM_SECRETS_H
#define SIM_SECRETS_H

#include <stdio.h>

#include "calls.h"
#include "marks.h"
#include "options.h"
#include "shadow.h"

typedef enum { LEAK_BRANCH, LEAK_ADDRESS, LEAK_DIVISION, LEAK_LONG_MULTIPLY, LEAK_RESIDUE } leak;

typedef struct {
    unsigned registers, register_bytes;
    const char *const *aliases; /* see marks_read */
    /* The pointer or size_t that starts in register `first`. */
    uint32_t (*read)(const void *core, unsigned first);
} register_model;

enum { SECRETS_REGISTERS = 64 };

typedef struct {
    uint32_t registers[SECRETS_REGISTERS], flags; /* masks of secret bits */
    shadow memory;

    const register_model *model;
    const void *core;
    const calls *stack;
    marks marks;
    const mark *next_mark;        /* the first at or after `following` */
    uint32_t following;           /* the address after the last instruction */
    const call_frame *frame;      /* of the last instruction */
    const function *start, *stop; /* of the timer */
    bool timed;
    const call_frame *operation; /* where the timer was first started, or NULL */
    uint32_t stack_top;
    shadow reported;  /* for each address of code, the set of its leaks, and whether it ran */
    FILE *file, *ran; /* the second may be NULL */
} secrets;

secrets *secrets_new(const options *chosen, const calls *stack, const register_model *model,
                     const void *core);

/* Applies the marks at `pc`, where an instruction of `size` bytes is about to run. */
void secrets_reach(secrets *s, uint32_t pc, unsigned size);

/* The rules have been applied to the instruction at `pc`: no condition skipped it. */
void secrets_ran(secrets *s, uint32_t pc);

/* Each kind of leak is written once for each address, and only while the timer runs: outside, the
 * firmware handles secrets for its host. */
void secrets_report(secrets *s, leak kind, uint32_t pc);

/* For a result in which any bit may depend on any other. */
static inline uint32_t whole(uint32_t mask) {
    return mask ? UINT32_MAX : 0;
}

/* Carries take secrecy upwards only. */
static inline uint32_t upwards(uint32_t mask) {
    return mask | (0 - mask);
}

/* The secret bits of x + y + carry, given those of the three; bit 32 is the carry out. A bit is
 * public when its inputs are, and the least and the greatest possible sums agree on it. */
static inline uint64_t secret_sum(uint32_t x, uint32_t x_mask, uint32_t y, uint32_t y_mask,
                                  bool carry, bool carry_secret) {
    uint64_t least = (uint64_t)(x & ~x_mask) + (y & ~y_mask) + (carry && !carry_secret);
    uint64_t greatest = (uint64_t)(x | x_mask) + (y | y_mask) + (carry || carry_secret);
    return (least ^ greatest) | x_mask | y_mask;
}

/* The secret bits of x & y: a public 0 hides whatever it meets. */
static inline uint32_t secret_and(uint32_t x, uint32_t x_mask, uint32_t y, uint32_t y_mask) {
    return (x_mask | y_mask) & (x | x_mask) & (y | y_mask);
}

/* Whether x == 0 is secret: a public 1 settles it. */
static inline bool secret_zero(uint32_t x, uint32_t mask) {
    return mask && !(x & ~mask);
}

#endif
