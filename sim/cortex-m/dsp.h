/* The Cortex-M4's DSP extension. */
#ifndef SIM_DSP_H
#define SIM_DSP_H

#include "cpu.h"

/* Returns the cycles. */
unsigned dsp_execute(cpu *c, const instruction *i);

#endif
