/* Follows secrets through the instructions that the RTL issues, and through both units. */
#ifndef SIM_RISCV_TRACK_H
#define SIM_RISCV_TRACK_H

#include "calls.h"
#include "core.h"
#include "options.h"

typedef struct tracker tracker;

tracker *tracker_new(const options *chosen, const calls *stack, const core_state *core);

/* Call this in each cycle in which the core issues, after calls_follow. */
void track(tracker *t);

#endif
