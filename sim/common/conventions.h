/* Watches what right outputs do not show: the registers that a call must keep, accesses below the
 * stack pointer, and writes to the guards around buffers. docs/simulator.md gives the format.
 *
 * Every call is held to the ABI. Whoever reads the findings decides which calls it binds. */
#ifndef SIM_CONVENTIONS_H
#define SIM_CONVENTIONS_H

#include <stdio.h>

#include "image.h"
#include "shadow.h"

enum { ABI_MOST_KEPT = 28, CONVENTIONS_MAX_DEPTH = 256 };

/* The first register that a call keeps is the stack pointer. */
typedef struct {
    unsigned kept;
    const char *names[ABI_MOST_KEPT];
    void (*read)(const void *core, uint32_t values[]);
    /* These bits of this one of them are zero when a function starts. */
    unsigned on_entry;
    uint32_t zero_bits;
} abi;

typedef struct {
    uint32_t call, target, return_address, values[ABI_MOST_KEPT];
} open_call;

typedef struct {
    const abi *abi;
    const void *core;
    const image *elf;
    uint32_t stack_limit;
    open_call calls[CONVENTIONS_MAX_DEPTH];
    unsigned depth;
    bool guarded; /* whether the firmware has set any guard */
    uint32_t last_below;
    shadow guards, reported;
    FILE *file;
} conventions;

conventions *conventions_new(const char *path, const image *elf, const abi *rules, const void *core,
                             uint32_t stack_limit);

/* The call at `pc` has gone to `target`, and pushed so many bytes. */
void conventions_call(conventions *k, uint32_t pc, uint32_t target, uint32_t return_address,
                      unsigned pushed);

/* The instruction at `pc` has jumped to an address that it computed or loaded. */
void conventions_jump(conventions *k, uint32_t pc, uint32_t target);

void conventions_below(conventions *k, uint32_t pc, uint32_t address, uint32_t sp, bool storing);
void conventions_store(conventions *k, uint32_t pc, uint32_t address, unsigned bytes);

/* A store of so many bytes, or with none a load. `sp` is the lower of the stack pointer's values
 * before and after the instruction. */
static inline void conventions_access(conventions *k, uint32_t pc, uint32_t address,
                                      unsigned stored, uint32_t sp) {
    if (__builtin_expect(address < sp && pc != k->last_below && address >= k->stack_limit, 0)) {
        conventions_below(k, pc, address, sp, stored > 0);
    }
    if (__builtin_expect(k->guarded, 0)) {
        conventions_store(k, pc, address, stored);
    }
}

/* Takes a write to unmapped memory if it goes to the map of guards. `k` may be NULL. */
bool conventions_set_guards(conventions *k, uint32_t address, unsigned width, uint32_t value);

#endif
