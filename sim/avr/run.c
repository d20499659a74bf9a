#include "run.h"

#include <inttypes.h>
#include <simavr/sim_core.h>
#include <stdlib.h>

#include "backtrace.h"
#include "conventions.h"
#include "profile.h"
#include "serial.h"
#include "track.h"

enum { CYCLES_BETWEEN_FLUSHES = 1 << 20, XMCRA = 0x74, SRE = 0x80 };

typedef struct {
    machine *m;
    uint64_t watchdog, next_flush, next_event;
    uint32_t sp; /* as of the last whole update: a frame is made by writing SPH and then SPL */
    uint32_t above_array; /* sp before its last fall of 32 KiB or more */
    calls *stack;
    profile *profile;
    secrets *secrets;
    conventions *conventions;
} runner;

static void read_kept(const void *core, uint32_t values[]) {
    const machine *m = core;
    const uint8_t *registers = m->avr->data;
    values[0] = machine_sp(m);
    for (unsigned n = 1; n <= 17; n++) {
        values[n] = registers[n];
    }
    values[18] = registers[28];
    values[19] = registers[29];
}

/* That of avr-gcc, in which r1 is always zero. */
static const abi AVR_GCC = {
    .kept = 20,
    .names = {"sp",  "r1",  "r2",  "r3",  "r4",  "r5",  "r6",  "r7",  "r8",  "r9",
              "r10", "r11", "r12", "r13", "r14", "r15", "r16", "r17", "r28", "r29"},
    .read = read_kept,
    .on_entry = 1,
    .zero_bits = 0xff,
};

/* Each byte of external RAM takes one more cycle (ATmega2560 data sheet, "SRAM Data Memory"). */
static inline unsigned wait_cycles(const machine *m, uint32_t first, unsigned bytes) {
    uint32_t last = first + bytes - 1, internal = m->chip->last_internal;
    if (last <= internal) {
        return 0;
    }
    if (last > m->chip->last || !(m->avr->data[XMCRA] & SRE)) {
        machine_fault(m, "access to 0x%04x, where there is no RAM,", last);
    }
    return first > internal ? bytes : last - internal;
}

static inline void settle_sp(runner *r) {
    const machine *m = r->m;
    uint32_t sp = machine_sp(m);
    /* No frame has 32 KiB, so a larger rise is a fall past zero, unless it sets up the stack or
     * gives back an array of variable length. */
    bool gives_back = r->above_array && sp >= r->above_array && sp <= m->stack_top;
    bool wrapped = sp > r->sp + INT16_MAX && sp != m->stack_top + 1 && !gives_back;
    if (sp < m->stack_limit || wrapped) {
        machine_fault(m, "stack overflow: sp has passed the limit 0x%04x", m->stack_limit);
    }
    if (sp + INT16_MAX < r->sp) {
        r->above_array = r->sp;
    }
    r->sp = sp;
}

static inline uint32_t execute_on_stack(runner *r, unsigned pushed, unsigned popped) {
    avr_t *avr = r->m->avr;
    unsigned waits = wait_cycles(r->m, (uint16_t)(machine_sp(r->m) - pushed), pushed + popped);
    uint32_t next = avr_run_one(avr);
    avr->cycle += waits;
    settle_sp(r);
    return next;
}

static inline uint32_t execute_access(runner *r, const instruction *i) {
    avr_t *avr = r->m->avr;
    uint16_t address = machine_address(r->m, i);
    unsigned waits = wait_cycles(r->m, address, 1);
    if (r->conventions) {
        conventions_access(r->conventions, avr->pc, address, i->op == OP_STORE, r->sp);
    }
    uint32_t next = avr_run_one(avr);
    avr->cycle += waits;
    if (address <= avr->ioend) {
        r->next_event = 0; /* a timer may have changed */
        if (address == R_SPL) {
            settle_sp(r);
        }
    }
    return next;
}

static inline uint32_t execute_call(runner *r, const instruction *i) {
    avr_t *avr = r->m->avr;
    uint32_t pc = avr->pc, next = execute_on_stack(r, avr->address_size, 0);
    if (r->conventions) {
        conventions_call(r->conventions, pc, next, pc + i->bytes, avr->address_size);
    }
    return next;
}

static inline uint32_t execute_return(runner *r) {
    avr_t *avr = r->m->avr;
    uint32_t pc = avr->pc, next = execute_on_stack(r, 0, avr->address_size);
    if (r->conventions) {
        conventions_jump(r->conventions, pc, next);
    }
    return next;
}

/* simavr 1.6 takes some adiw and sbiw for two-word instructions, and then skips too far. */
static inline uint32_t execute_skip(avr_t *avr, const instruction *i) {
    uint32_t next = avr_run_one(avr);
    if (next == avr->pc + 6 && i[1].bytes == 2) {
        avr->cycle--;
        return next - 2;
    }
    return next;
}

/* Returns the address of the next instruction. */
static inline uint32_t execute(runner *r, const instruction *i) {
    avr_t *avr = r->m->avr;
    if (i->op < OP_SKIP) {
        return avr_run_one(avr);
    }
    switch (i->op) {
    case OP_SKIP: return execute_skip(avr, i);
    case OP_LOAD:
    case OP_STORE: return execute_access(r, i);
    case OP_PORT_BIT:
        r->next_event = 0; /* a timer may have changed */
        return avr_run_one(avr);
    case OP_PUSH: return execute_on_stack(r, 1, 0);
    case OP_POP: return execute_on_stack(r, 0, 1);
    case OP_RESERVE: return execute_on_stack(r, avr->address_size, 0);
    case OP_CALL: return execute_call(r, i);
    case OP_RETURN: return execute_return(r);
    default: machine_fault(r->m, "undefined instruction");
    }
}

/* libsimavr goes on for `run_cycle_count` cycles, or until an interrupt needs attention. No
 * instruction takes less than one, so it starts none beyond the run, and none after the event. */
static inline uint32_t execute_straight(const runner *r, const instruction *i) {
    avr_t *avr = r->m->avr;
    avr->run_cycle_count = avr->cycle + i->straight <= r->next_event ? i->straight : 1;
    uint32_t next = avr_run_one(avr);
    avr->run_cycle_count = 1;
    return next;
}

static uint32_t execute_observed(runner *r, const instruction *i) {
    avr_t *avr = r->m->avr;
    uint32_t pc = avr->pc, sp = r->sp;
    uint64_t before = avr->cycle;
    calls_follow(r->stack, pc, sp);
    if (r->secrets) {
        secrets_reach(r->secrets, pc, i->bytes);
        track(r->secrets, r->m, i);
    }
    uint32_t next = execute(r, i);
    if (r->profile) {
        profile_count(r->profile, pc, avr->cycle - before, r->sp);
    }
    if (i->op == OP_CALL) {
        calls_enter(r->stack, next, pc + i->bytes, sp);
    }
    return next;
}

/* Timers, sleep, interrupts and the watchdog. */
static void attend(runner *r) {
    avr_t *avr = r->m->avr;
    if (avr->cycle >= r->next_flush) {
        serial_flush();
        r->next_flush = avr->cycle + CYCLES_BETWEEN_FLUSHES;
        if (avr->cycle >= r->m->last_traffic + r->watchdog) {
            machine_fault(r->m, "watchdog: no UART traffic for %" PRIu64 " cycles", r->watchdog);
        }
    }
    uint64_t quiet = avr_cycle_timer_process(avr);
    r->next_event = avr->cycle + quiet;
    if (avr->interrupt_state) {
        avr_service_interrupts(avr);
    } else if (avr->state == cpu_Sleeping) {
        if (!avr->sreg[S_I]) {
            exit(EXIT_SUCCESS);
        }
        avr->cycle += quiet;
    }
    if (avr->state != cpu_Running && avr->state != cpu_Sleeping) {
        machine_fault(r->m, "the core has stopped");
    }
}

void run(machine *m, const options *chosen) {
    avr_t *avr = m->avr;
    runner r = {.m = m, .watchdog = chosen->watchdog, .sp = machine_sp(m)};
    r.stack = backtrace_start(m->elf, chosen);
    if (chosen->secrets) {
        r.secrets = track_new(chosen, r.stack, m);
    }
    if (chosen->conventions) {
        r.conventions = conventions_new(chosen->conventions, m->elf, &AVR_GCC, m, m->stack_limit);
    }
    if (chosen->profile) {
        r.profile = profile_new(chosen->profile, r.stack, 0, avr->flashend + 1);
    }
    for (;;) {
        if (avr->state == cpu_Running) {
            const instruction *i = &m->decoded[avr->pc / 2];
            uint32_t next = r.stack       ? execute_observed(&r, i)
                            : i->straight ? execute_straight(&r, i)
                                          : execute(&r, i);
            if (next > avr->flashend) {
                machine_fault(m, "jump to 0x%08x, beyond the flash,", next);
            }
            avr->pc = next;
        }
        if (avr->cycle >= r.next_event || avr->interrupt_state || avr->state != cpu_Running) {
            attend(&r);
        }
    }
}
