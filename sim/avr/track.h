/* How secrets move through the AVR: a register, a flag or a byte is secret or not as a whole. */
#ifndef SIM_AVR_TRACK_H
#define SIM_AVR_TRACK_H

#include "machine.h"
#include "secrets.h"

secrets *track_new(const options *chosen, const calls *stack, const machine *m);

/* For the instruction that is about to run. */
void track(secrets *s, const machine *m, const instruction *i);

#endif
