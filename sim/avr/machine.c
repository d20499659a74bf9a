#include "machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "fail.h"
#include "noise.h"
#include "uart.h"

enum { CLOCK_HZ = 16000000, RAM_AFTER_PORTS = 0x200 };

static const chip CHIPS[] = {
    {"atmega1284p", "atmega1284p", 0x40ff, 0x40ff},
    {"atmega2560", "atmega2560", 0x21ff, 0x21ff},
    {"atmega2560-xmem", "atmega2560", 0x21ff, 0xffff},
    /* No such chip exists. It tells how much RAM an operation needs when it does not fit. */
    {"atmega1284p-roomy", "atmega1284p", 0xffff, 0xffff},
};

const chip *chip_named(const char *name) {
    for (size_t i = 0; i < sizeof CHIPS / sizeof CHIPS[0]; i++) {
        if (!strcmp(name, CHIPS[i].name)) {
            return &CHIPS[i];
        }
    }
    fail(EXIT_USAGE, "unknown chip '%s': choose from " CHIP_NAMES, name);
}

/* libsimavr would print on standard output, which is the serial line. */
static void discard(avr_t *avr, const int level, const char *format, va_list arguments) {
    (void)avr, (void)level, (void)format, (void)arguments;
}

/* A run ends with a branch or a jump, or before anything that concerns the runner. */
static void find_straight_runs(instruction *code, uint32_t count) {
    uint8_t following = 0;
    for (uint32_t n = count; n-- > 0;) {
        uint8_t op = code[n].op;
        if (op == OP_BRANCH || op == OP_JUMP) {
            following = 1;
        } else if (op == OP_NOTHING || op >= OP_SKIP) {
            following = 0;
        } else if (following < UINT8_MAX) {
            following++;
        }
        code[n].straight = following;
    }
}

static void program(machine *m) {
    const image *elf = m->elf;
    uint8_t *flash = m->avr->flash;
    uint32_t size = m->avr->flashend + 1;
    for (const segment *s = elf->segments; s < elf->segments + elf->segment_count; s++) {
        if ((uint64_t)s->address + s->size > size) {
            fail(EXIT_USAGE, "%s: %u bytes at 0x%08x lie outside the %u KiB of flash of the %s",
                 elf->path, s->size, s->address, size >> 10, m->chip->name);
        }
        memcpy(flash + s->address, s->bytes, s->size);
    }
    m->decoded = allocate(size / 2 + 1, sizeof(instruction)); /* a skip looks one ahead */
    for (uint32_t at = 0; at < size; at += 2) {
        uint32_t next = (at + 2) % size;
        m->decoded[at / 2] = decode((uint16_t)(flash[at] | flash[at + 1] << 8),
                                    (uint16_t)(flash[next] | flash[next + 1] << 8));
    }
    find_straight_runs(m->decoded, size / 2);
}

machine *machine_new(const chip *model, const image *elf, uint64_t seed) {
    machine *m = allocate(1, sizeof(machine));
    avr_global_logger_set(discard);
    *m = (machine){.chip = model, .elf = elf, .avr = avr_make_mcu_by_name(model->core)};
    if (!m->avr) {
        fail(EXIT_STOPPED, "this libsimavr has no %s", model->core);
    }
    avr_t *avr = m->avr;
    avr->ramend = (uint16_t)model->last;
    avr_init(avr);
    avr->frequency = CLOCK_HZ;
    avr->data[R_SPL] = (uint8_t)model->last_internal;
    avr->data[R_SPH] = (uint8_t)(model->last_internal >> 8);
    for (uint32_t at = RAM_AFTER_PORTS; at <= model->last; at++) {
        avr->data[at] = (uint8_t)noise_next(&seed);
    }
    program(m);
    uart_attach(m);
    image_symbol(elf, "__stack", &m->stack_top);
    image_symbol(elf, "__stack_limit", &m->stack_limit);
    m->stack_limit &= UINT16_MAX; /* the linker puts data at 0x800000 */
    return m;
}

void machine_fault(const machine *m, const char *format, ...) {
    char cause[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fflush(stdout);
    image_stop(m->elf, m->avr->pc, cause);
}
