/* The state of the simulated chip. */
#ifndef SIM_CPU_H
#define SIM_CPU_H

#include <setjmp.h>

#include "chip.h"
#include "conventions.h"
#include "flash.h"
#include "instruction.h"
#include "profile.h"
#include "secrets.h"

/* Registers that do nothing but keep what was written. */
enum { PLAIN_REGISTERS = 1024 };

typedef struct {
    uint32_t addresses[PLAIN_REGISTERS], values[PLAIN_REGISTERS];
    unsigned plain_count;
    unsigned status_polls; /* since the UART last moved a byte */
    bool received;
    uint8_t received_byte;
    uint64_t last_traffic, noise;
} peripherals;

typedef struct {
    uint32_t control, reload, value;
    uint64_t updated; /* the cycle at which `value` was right */
    bool reached_zero, pending;
} systick;

typedef struct {
    footprint previous;
    bool in_slow_bank;  /* where the last access went */
    bool store_waited;  /* whether the last store to the slow bank had a wait state */
    uint8_t store_wait; /* wait states of the last store, owed by an access that follows at once */
} pipeline;

enum { FETCH_QUEUE_WORDS = 8, BUS_TURNS = 128 };

/* When the code arrives: see stalls.h. */
typedef struct {
    uint32_t next_pc; /* any other address means that the core has branched */
    /* Words count as their address / 4. Those from `fetched` up to `wanted` wait for the bus. */
    uint32_t fetched, wanted;
    bool in_ram;
    uint64_t idle_from;
    uint64_t asked[FETCH_QUEUE_WORDS], ready[FETCH_QUEUE_WORDS]; /* ready to execute */
    uint64_t turns[BUS_TURNS];
} fetch_queue;

#define NO_PC UINT32_MAX

/* Code in RAM may change, so it is decoded again when its bytes do. */
typedef struct {
    uint32_t pc, encoding;
    instruction decoded;
} ram_instruction;

enum { RAM_INSTRUCTIONS = 1 << 14 };

typedef struct cpu {
    uint32_t r[REGISTERS]; /* r[PC] reads as the instruction's address + 4 */
    uint32_t pc;           /* the instruction being executed, or the next one between two */
    bool n, z, c, v, q;
    uint8_t ge, it;
    pipeline pipeline;
    uint64_t cycles;
    uint64_t next_event; /* cpu_run returns when `cycles` gets here */
    uint32_t stack_limit;

    uint8_t *flash, *ram;
    uint32_t flash_size, ram_size, slow_bank;
    instruction *decoded; /* one for each halfword of flash */
    bool is_m4, cautious;
    window remapped; /* the RAM at address 0, in place of flash */
    ram_instruction *decoded_in_ram;
    flash_interface flash_interface;
    fetch_queue queue;

    uint32_t s[REGISTERS], fpscr;
    uint32_t other_sp; /* the stack pointer that is not in use */
    uint32_t exception, primask, faultmask, basepri, control;
    uint32_t vtor, ccr, cpacr;
    bool exclusive;
    systick systick;
    uint32_t demcr, dwt_control, dwt_count;
    uint64_t dwt_updated;
    peripherals peripherals;
    const chip *chip;

    /* Observers, each NULL unless asked for. The profile and the secrets need `calls`. */
    calls *calls;
    profile *profile;
    secrets *secrets;
    conventions *conventions;

    jmp_buf on_fault;
    char fault[120];
} cpu;

enum { CONTROL_PROCESS_STACK = 2, CONTROL_FPU_ACTIVE = 4 };
enum { CCR_TRAP_UNALIGNED = 1 << 3, CCR_TRAP_DIVIDE = 1 << 4, CCR_ALIGN_STACK = 1 << 9 };

/* A chip with erased flash, and RAM full of noise. */
cpu *cpu_new(const chip *model, uint64_t seed, bool cautious);

/* Programs the image into flash and resets the core. */
void cpu_load(cpu *c, const image *elf);

/* Executes at least one instruction, and goes on until `next_event` at most. */
void cpu_run(cpu *c);

/* Puts the cause in `fault` and jumps to `on_fault`. */
_Noreturn void cpu_fault(cpu *c, const char *format, ...) __attribute__((format(printf, 2, 3)));

INLINE void check_stack(cpu *c) {
    if (UNLIKELY(c->r[SP] < c->stack_limit)) {
        cpu_fault(c, "stack overflow: sp is %u bytes below its limit", c->stack_limit - c->r[SP]);
    }
}

INLINE bool condition_holds(const cpu *c, unsigned condition) {
    bool holds;
    switch (condition >> 1) {
    case 0: holds = c->z; break;
    case 1: holds = c->c; break;
    case 2: holds = c->n; break;
    case 3: holds = c->v; break;
    case 4: holds = c->c && !c->z; break;
    case 5: holds = c->n == c->v; break;
    case 6: holds = c->n == c->v && !c->z; break;
    default: return true;
    }
    return holds != (condition & 1);
}

INLINE uint32_t address_of(const cpu *c, const instruction *i) {
    return c->r[i->n] + (c->r[i->m] << i->amount) + i->imm;
}

#endif
