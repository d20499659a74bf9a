/* Shows the calls, returns and accesses of Thumb code to the check of the conventions. */
#ifndef SIM_ABI_H
#define SIM_ABI_H

#include "cpu.h"

/* The Procedure Call Standard for the Arm Architecture. */
extern const abi AAPCS;

INLINE bool is_call(const instruction *i) {
    return i->op == OP_CALL || i->op == OP_CALL_REGISTER;
}

/* Whether abi_watch wants to see the instruction that is about to run. */
INLINE bool abi_concerns(const cpu *c, const instruction *i) {
    return i->op >= OP_LOAD_WORD && i->op <= OP_CALL_REGISTER && i->op != OP_BRANCH &&
           (!c->it || condition_holds(c, c->it >> 4));
}

void abi_watch_further(cpu *c, const instruction *i, uint32_t address, uint32_t sp, uint32_t next);

/* The instruction has run. `address` and `sp` are from before. */
INLINE void abi_watch(cpu *c, const instruction *i, uint32_t address, uint32_t sp, uint32_t next) {
    if (i->op > OP_STORE_NARROW || i->op == OP_LOAD_PC || address < sp || c->conventions->guarded) {
        abi_watch_further(c, i, address, sp, next);
    }
}

#endif
