/* A cycle-counting Cortex-M0+, M3 and M4: see docs/simulator.md. */
#include <inttypes.h>

#include "abi.h"
#include "backtrace.h"
#include "exception.h"
#include "fail.h"
#include "gdb.h"
#include "noise.h"
#include "options.h"
#include "peripherals.h"
#include "serial.h"
#include "system.h"
#include "track.h"

enum { CYCLES_BETWEEN_FLUSHES = 1 << 20 };

static uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

_Noreturn static void simulate(cpu *c, uint64_t watchdog) {
    for (uint64_t next_flush = 0;;) {
        if (c->cycles >= next_flush) {
            serial_flush();
            next_flush = c->cycles + CYCLES_BETWEEN_FLUSHES;
        }
        uint64_t deadline = c->peripherals.last_traffic + watchdog;
        if (c->cycles >= deadline) {
            cpu_fault(c, "watchdog: no UART traffic for %" PRIu64 " cycles", watchdog);
        }
        c->next_event = earlier(systick_update(c), earlier(deadline, next_flush));
        exception_take_pending(c);
        cpu_run(c);
    }
}

int main(int argc, char **argv) {
    options chosen = options_parse(argc, argv, CHIP_NAMES);
    const chip *model = chip_named(chosen.chip);
    if (!model) {
        fail(EXIT_USAGE, "unknown chip '%s': choose from " CHIP_NAMES, chosen.chip);
    }
    const image *elf = chosen.image ? image_read(chosen.image, EM_ARM) : NULL;
    cpu *c = cpu_new(model, chosen.seed, chosen.cautious);
    if (elf) {
        cpu_load(c, elf);
    }
    if (chosen.wait_states) {
        if (!model->flash_control) {
            fail(EXIT_USAGE, "the chip %s has no wait states", model->name);
        }
        set_flash_control(c, chosen.wait_states | FLASH_PREFETCH | FLASH_CODE_CACHE |
                                 FLASH_DATA_CACHE);
    }
    if (chosen.serves_gdb) {
        gdb_serve(c, chosen.gdb_port, chosen.watchdog);
    }
    c->calls = backtrace_start(elf, &chosen);
    if (chosen.secrets) {
        c->secrets = secrets_new(&chosen, c->calls, &CORTEX_M_REGISTERS, c);
    }
    if (chosen.conventions) {
        c->conventions = conventions_new(chosen.conventions, elf, &AAPCS, c, c->stack_limit);
        for (unsigned n = 0; n < REGISTERS; n++) { /* zeros would hide a function that clears one */
            c->s[n] = noise_next(&chosen.seed);
        }
    }
    if (chosen.profile) {
        c->profile = profile_new(chosen.profile, c->calls, FLASH_START, c->flash_size);
    }
    if (setjmp(c->on_fault)) {
        fflush(stdout);
        image_stop(elf, c->pc, c->fault);
    }
    simulate(c, chosen.watchdog);
}
