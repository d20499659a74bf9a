/* How secrecy flows through each Thumb instruction, bit by bit, and where it leaks into time. */
#ifndef SIM_TRACK_H
#define SIM_TRACK_H

#include "cpu.h"

/* In `secrets`, the float registers follow the core's, and the flags lie as in the APSR. One
 * further flag stands for all of FPSCR. */
enum { FIRST_FLOAT = REGISTERS };
#define SECRET_N 0x80000000u
enum { SECRET_Z = 1 << 30, SECRET_C = 1 << 29, SECRET_V = 1 << 28, SECRET_Q = 1 << 27 };
enum { SECRET_GE = 0xf << 16, SECRET_FPSCR = 1 };

extern const register_model CORTEX_M_REGISTERS;

/* Call this before the instruction is executed or skipped, and before the IT block moves on. */
void track(cpu *c, const instruction *i);

#endif
