/* Clocks the RTL of the CV32E40P and its accelerators: see docs/riscv.md. */
#include <elf.h>
#include <inttypes.h>
#include <string.h>

#include "bus.h"
#include "core.h"
#include "fail.h"
#include "options.h"
#include "profile.h"
#include "serial.h"

#define CHIP "cv32e40p"
#define STALLING_CHIP "cv32e40p-stalling"

enum { CYCLES_BETWEEN_FLUSHES = 1 << 18 };
enum { CAUSE_ILLEGAL = 2, CAUSE_BREAKPOINT = 3, CAUSE_INTERRUPT = 1 << 5 };

/* An instruction is charged with every cycle until the next one leaves the decoder. */
typedef struct {
    uint32_t pc, size, bits;
    uint64_t cycle;
} issue;

/* jal or jalr that links into ra. */
static bool is_call(uint32_t bits) {
    return (bits & 0xff7) == 0x0e7;
}

static void account(profile *p, const issue *done, const issue *now, uint32_t sp) {
    profile_count(p, done->pc, now->cycle - done->cycle, sp);
    if (is_call(done->bits)) {
        calls_enter(p->stack, now->pc, done->pc + done->size, sp);
    }
    calls_follow(p->stack, now->pc, sp);
}

/* Why the run must end, or NULL. */
static const char *fault(const core_state *core, uint32_t stack_limit, uint64_t watchdog) {
    if (core->sp != 0 && core->sp < stack_limit) { /* it is zero until the firmware sets it */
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

_Noreturn static void simulate(const image *elf, uint64_t watchdog, profile *p) {
    uint32_t stack_limit = 0;
    image_symbol(elf, "__stack_limit", &stack_limit);
    issue last = {0};
    for (core_state core;;) {
        core_tick(&core);
        const char *cause = fault(&core, stack_limit, watchdog);
        if (cause) {
            fflush(stdout);
            image_stop(elf, core.traps ? core.pc : last.pc, cause);
        }
        if (bus.cycles % CYCLES_BETWEEN_FLUSHES == 0) {
            serial_flush();
        }
        if (core.issues) {
            issue now = {core.pc, core.compressed ? 2 : 4, core.instruction, bus.cycles};
            if (p) {
                account(p, &last, &now, core.sp);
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
    if (chosen.cautious || chosen.secrets) {
        fail(EXIT_USAGE, "the RTL simulator has neither --cautious nor --secrets");
    }
    const image *elf = image_read(chosen.image, EM_RISCV);
    bus_reset(elf, chosen.seed, stalls);
    profile *p = NULL;
    if (chosen.profile) {
        p = profile_new(chosen.profile, calls_new(elf), CODE_START, CODE_BYTES);
    }
    simulate(elf, chosen.watchdog, p);
}
