/* Steps libsimavr, and adds what it lacks: external RAM's extra cycle, faults and profiles. */
#ifndef SIM_AVR_RUN_H
#define SIM_AVR_RUN_H

#include "machine.h"
#include "options.h"

_Noreturn void run(machine *m, const options *chosen);

#endif
