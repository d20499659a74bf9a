/* Clocks the RTL of the CV32E40P and its accelerators: see docs/riscv.md. */
#include <inttypes.h>
#include <string.h>

#include "abi.h"
#include "backtrace.h"
#include "bus.h"
#include "core.h"
#include "fail.h"
#include "options.h"
#include "profile.h"
#include "serial.h"
#include "track.h"

#define CHIP "cv32e40p"
#define STALLING_CHIP "cv32e40p-stalling"

enum { CYCLES_BETWEEN_FLUSHES = 1 << 18 };
enum { CAUSE_ILLEGAL = 2, CAUSE_BREAKPOINT = 3, CAUSE_INTERRUPT = 1 << 5 };

/* What watches the instructions. Each is NULL unless an option asks for it. */
typedef struct {
    calls *stack;
    profile *profile;
    tracker *tracker;
} observers;

typedef struct {
    uint32_t pc, size, bits;
    uint64_t cycle;
} issue;

/* An instruction is charged with every cycle until the next one leaves the decoder. */
static void observe(const observers *o, const issue *done, const issue *now, uint32_t sp) {
    if (o->profile) {
        profile_count(o->profile, done->pc, now->cycle - done->cycle, sp);
    }
    if (is_call(done->bits)) {
        calls_enter(o->stack, now->pc, done->pc + done->size, sp);
    }
    calls_follow(o->stack, now->pc, sp);
    if (o->tracker) {
        track(o->tracker);
    }
}

/* Why the run must end, or NULL. */
static const char *fault(const core_state *core, uint32_t stack_limit, uint64_t watchdog) {
    uint32_t sp = core->registers[REGISTER_SP];
    if (sp != 0 && sp < stack_limit) { /* it is zero until the firmware sets it */
        return "stack overflow";
    }
    if (core->traps && !(core->cause & CAUSE_INTERRUPT)) {
        return core->cause == CAUSE_ILLEGAL      ? "illegal instruction"
               : core->cause == CAUSE_BREAKPOINT ? "breakpoint"
                                                 : "environment call";
    }
    if (bus.cycles - bus.last_traffic >= watchdog) {
        snprintf(bus.fault, sizeof bus.fault, "watchdog: no UART traffic for %" PRIu64 " cycles",
                 watchdog);
    }
    return bus.fault[0] ? bus.fault : NULL;
}

_Noreturn static void simulate(const image *elf, core_state *core, uint64_t watchdog,
                               uint32_t stack_limit, const observers *o) {
    for (issue last = {0};;) {
        core_tick(core);
        const char *cause = fault(core, stack_limit, watchdog);
        if (cause) {
            fflush(stdout);
            image_stop(elf, core->traps ? core->pc : last.pc, cause);
        }
        if (bus.cycles % CYCLES_BETWEEN_FLUSHES == 0) {
            serial_flush();
        }
        if (core->issues) {
            issue now = {core->pc, core->compressed ? 2 : 4, core->instruction, bus.cycles};
            if (o->stack) {
                observe(o, &last, &now, core->registers[REGISTER_SP]);
            }
            if (bus.conventions) {
                abi_watch(bus.conventions, core, last.pc, last.size, last.bits);
            }
            last = now;
        }
    }
}

int main(int argc, char **argv) {
    options chosen = options_parse(argc, argv, CHIP "|" STALLING_CHIP);
    bool stalls = strcmp(chosen.chip, STALLING_CHIP) == 0;
    if (!stalls && strcmp(chosen.chip, CHIP) != 0) {
        fail(EXIT_USAGE, "unknown chip '%s': choose from " CHIP "|" STALLING_CHIP, chosen.chip);
    }
    if (chosen.cautious) {
        fail(EXIT_USAGE, "--cautious does not apply: the RTL has no uncertain timing rule");
    }
    options_refuse_those_of_cortex_m(&chosen);
    const image *elf = image_read(chosen.image, EM_RISCV);
    bus_reset(elf, chosen.seed, stalls);
    core_state core = {0};
    observers o = {.stack = backtrace_start(elf, &chosen)};
    if (chosen.profile) {
        o.profile = profile_new(chosen.profile, o.stack, CODE_START, CODE_BYTES);
    }
    if (chosen.secrets) {
        o.tracker = tracker_new(&chosen, o.stack, &core);
    }
    uint32_t stack_limit = 0;
    image_symbol(elf, "__stack_limit", &stack_limit);
    if (chosen.conventions) {
        bus.conventions = conventions_new(chosen.conventions, elf, &ILP32, &core, stack_limit);
    }
    simulate(elf, &core, chosen.watchdog, stack_limit, &o);
}
