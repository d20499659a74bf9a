/* Only branches and skips make an AVR's time depend on data, and there is no divide instruction.
 * Addresses are reported too: on a chip with external RAM they show in the time and on the pins. */
#include "track.h"

#include "uart.h"

enum { REGISTERS = 32, ALL = 0xff };

static uint32_t read_pair(const void *core, unsigned first) {
    return machine_pair(core, first);
}

secrets *track_new(const options *chosen, const calls *stack, const machine *m) {
    static const char *const aliases[REGISTERS] = {
        [REGISTER_X] = "X", [REGISTER_Y] = "Y", [REGISTER_Z] = "Z"};
    static const register_model model = {REGISTERS, 1, aliases, read_pair};
    return secrets_new(chosen, stack, &model, m);
}

static uint32_t pair(const secrets *s, unsigned low) {
    return low == NO_REGISTER ? 0 : s->registers[low] | s->registers[low + 1];
}

/* The registers and the flags have addresses too. A saved SREG keeps a mask for each flag. */
static uint32_t read_byte(const secrets *s, uint16_t address) {
    return address < REGISTERS ? s->registers[address]
           : address == R_SREG ? s->flags
                               : shadow_read(&s->memory, address, 1);
}

static void write_byte(secrets *s, uint16_t address, uint32_t mask) {
    if (address < REGISTERS) {
        s->registers[address] = mask;
    } else if (address == R_SREG) {
        s->flags = mask;
    } else if (address != UDR0) { /* what is read there is not what was written */
        shadow_write(&s->memory, address, 1, mask);
    }
}

static void leak_if(secrets *s, const machine *m, uint32_t mask, leak kind) {
    if (mask) {
        secrets_report(s, kind, m->avr->pc);
    }
}

/* Sets the flags, and returns the mask of the result. The old Z goes only into the new Z. */
static uint32_t combine(secrets *s, const instruction *i, uint32_t operands) {
    uint32_t carried = s->flags & i->flags_in;
    uint32_t mask = operands || carried & ~FLAG_Z ? ALL : 0;
    s->flags = (s->flags & ~i->flags_out) | ((mask | carried) & i->flags_out);
    return mask;
}

static void track_stack(secrets *s, const machine *m, const instruction *i) {
    uint16_t sp = (uint16_t)machine_sp(m);
    leak_if(s, m, shadow_read(&s->memory, R_SPL, 2), LEAK_ADDRESS);
    switch (i->op) {
    case OP_PUSH: write_byte(s, sp - 1, s->registers[i->d]); break;
    case OP_POP: s->registers[i->d] = read_byte(s, sp); break;
    case OP_RETURN:
        leak_if(s, m, shadow_read(&s->memory, sp, m->avr->address_size), LEAK_BRANCH);
        break;
    default:
        leak_if(s, m, pair(s, i->r), LEAK_BRANCH);
        shadow_write(&s->memory, sp - m->avr->address_size, m->avr->address_size, 0);
    }
}

/* A skip takes two cycles whether or not it passes over one of these, so it is no branch. It makes
 * the instruction conditional, which is how avr-gcc extends a sign. */
static bool takes_one_cycle(const instruction *i) {
    return i->op == OP_COMPUTE || i->op == OP_COMPARE || i->op == OP_MOVE || i->op == OP_MOVE_WORD;
}

static void make_results_secret(secrets *s, const instruction *i) {
    s->flags |= i->flags_out;
    if (i->op != OP_COMPARE) {
        s->registers[i->d] = s->registers[i->d + (i->op == OP_MOVE_WORD)] = ALL;
    }
}

void track(secrets *s, const machine *m, const instruction *i) {
    uint32_t *mask = s->registers; /* that of NO_REGISTER stays zero */
    uint32_t operands = mask[i->d] | mask[i->r];
    static const instruction *conditional;
    secrets_ran(s, m->avr->pc);
    if (i == conditional) {
        return; /* its results are secret already */
    }
    conditional = NULL;
    switch ((operation)i->op) {
    case OP_NOTHING:
    case OP_PORT_BIT:
    case OP_INVALID: break;
    case OP_COMPUTE: mask[i->d] = combine(s, i, operands); break;
    case OP_COMPARE: combine(s, i, operands); break;
    case OP_MOVE: mask[i->d] = combine(s, i, mask[i->r]); break;
    case OP_MOVE_WORD: mask[i->d] = mask[i->r], mask[i->d + 1] = mask[i->r + 1]; break;
    case OP_ADD_WORD:
        mask[i->d + 1] = combine(s, i, pair(s, i->d));
        mask[i->d] = mask[i->d] ? ALL : 0;
        break;
    case OP_MULTIPLY: mask[0] = mask[1] = combine(s, i, operands); break;
    case OP_BRANCH: leak_if(s, m, s->flags & i->flags_in, LEAK_BRANCH); break;
    case OP_JUMP: leak_if(s, m, pair(s, i->r), LEAK_BRANCH); break;
    case OP_SKIP:
        operands |= i->d == NO_REGISTER ? read_byte(s, i->offset) : 0;
        if (operands && takes_one_cycle(i + 1)) {
            conditional = i + 1;
            make_results_secret(s, conditional);
        } else {
            leak_if(s, m, operands, LEAK_BRANCH);
        }
        break;
    case OP_LOAD_FLASH:
    case OP_LOAD: {
        uint32_t pointer = pair(s, i->r) ? ALL : 0;
        leak_if(s, m, pointer, LEAK_ADDRESS);
        mask[i->d] = pointer | (i->op == OP_LOAD ? read_byte(s, machine_address(m, i)) : 0);
        break;
    }
    case OP_STORE:
        leak_if(s, m, pair(s, i->r), LEAK_ADDRESS);
        write_byte(s, machine_address(m, i), mask[i->d]);
        break;
    case OP_PUSH:
    case OP_POP:
    case OP_RESERVE:
    case OP_CALL:
    case OP_RETURN: track_stack(s, m, i); break;
    }
}
