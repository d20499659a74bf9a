/* The Cortex-M4's single-precision FPU. */
#ifndef SIM_FPU_H
#define SIM_FPU_H

#include "cpu.h"

enum { FPSCR_MODES = 0x07c00000 }; /* AHP, DN, FZ and RMode */

/* Every FPU instruction starts with this. */
INLINE void fpu_activate(cpu *c) {
    if (UNLIKELY(!bits(c->cpacr, 21, 20))) {
        cpu_fault(c, "usage fault: the FPU is not enabled in CPACR");
    }
    if (UNLIKELY(!(c->control & CONTROL_FPU_ACTIVE))) {
        c->control |= CONTROL_FPU_ACTIVE;
        c->fpscr &= ~(uint32_t)FPSCR_MODES; /* a new context starts with the defaults */
    }
}

/* Anything but a load or store. Returns the cycles. */
unsigned fpu_execute(cpu *c, const instruction *i);

#endif
