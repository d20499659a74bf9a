/* A chip on libsimavr, with an image in its flash. */
#ifndef SIM_AVR_MACHINE_H
#define SIM_AVR_MACHINE_H

#include <simavr/sim_avr.h>

#include "decode.h"
#include "image.h"

#define CHIP_NAMES "atmega1284p|atmega2560|atmega2560-xmem|atmega1284p-roomy"

typedef struct {
    const char *name, *core;
    uint32_t last_internal, last; /* addresses of RAM; any between them are external */
} chip;

typedef struct {
    const chip *chip;
    const image *elf;
    avr_t *avr;
    instruction *decoded; /* one for each word of flash */
    uint32_t stack_limit, stack_top;
    uint64_t last_traffic; /* the cycle at which the UART last moved a byte */
} machine;

/* Both end the program on an unknown chip, or on an image that does not fit it. */
const chip *chip_named(const char *name);
machine *machine_new(const chip *model, const image *elf, uint64_t seed);

/* Stops at the current instruction. */
_Noreturn void machine_fault(const machine *m, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

static inline uint16_t machine_pair(const machine *m, unsigned low) {
    return (uint16_t)(m->avr->data[low] | m->avr->data[low + 1] << 8);
}

/* The address of the byte that was pushed last. */
static inline uint32_t machine_sp(const machine *m) {
    return machine_pair(m, R_SPL) + 1u;
}

/* Of the OP_LOAD or OP_STORE that is about to run. */
static inline uint16_t machine_address(const machine *m, const instruction *i) {
    return (uint16_t)(i->offset + (i->r == NO_REGISTER ? 0 : machine_pair(m, i->r)));
}

#endif
