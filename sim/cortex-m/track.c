/* A bit may be called secret when it is not, but never the other way round: a test holds every
 * rule to that. Results that mix their operands in no simple way are secret as a whole. */
#include "track.h"

#include "alu.h"

#define ALL UINT32_MAX
#define SECRET_NZCV (SECRET_N | SECRET_Z | SECRET_C | SECRET_V)

static uint32_t read_register(const void *core, unsigned first) {
    return ((const cpu *)core)->r[first];
}

static const char *const ALIASES[PC] = {[9] = "sb", "sl", "fp", "ip", "sp", "lr"};
const register_model CORTEX_M_REGISTERS = {PC, 4, ALIASES, read_register};

static void set_flag(secrets *s, uint32_t flag, bool secret) {
    s->flags = secret ? s->flags | flag : s->flags & ~flag;
}

static void leak_if(cpu *c, uint32_t mask, leak kind) {
    if (mask) {
        secrets_report(c->secrets, kind, c->pc);
    }
}

static uint32_t secret_condition(const secrets *s, unsigned condition) {
    static const uint32_t flags_read[8] = {
        SECRET_Z,
        SECRET_C,
        SECRET_N,
        SECRET_V,
        SECRET_C | SECRET_Z,
        SECRET_N | SECRET_V,
        SECRET_N | SECRET_V | SECRET_Z,
    };
    return s->flags & flags_read[condition >> 1];
}

static uint32_t secret_operand(const secrets *s, const instruction *i) {
    return operand_of(i, s->registers[i->m], s->flags & SECRET_C);
}

/* `value` need only be right in the public bits. */
static void set_mask(secrets *s, const instruction *i, uint32_t value, uint32_t mask, bool flags) {
    s->registers[i->d] = mask;
    if (flags) {
        set_flag(s, SECRET_N, mask >> 31);
        set_flag(s, SECRET_Z, secret_zero(value, mask));
    }
}

static bool operands_are_one_register(const instruction *i) {
    return i->n == i->m && !i->amount;
}

static void track_logical(cpu *c, const instruction *i, bool flags) {
    secrets *s = c->secrets;
    uint32_t x = c->r[i->n], x_mask = s->registers[i->n], y_mask = secret_operand(s, i);
    uint32_t y = i->op == OP_BIC || i->op == OP_ORN ? ~operand(c, i) : operand(c, i);
    if (flags && i->amount) {
        bool carry = false;
        shift_with_carry(s->registers[i->m], i->shift, i->amount, &carry);
        set_flag(s, SECRET_C, carry);
    }
    if (i->op == OP_EOR) {
        set_mask(s, i, x ^ y, operands_are_one_register(i) ? 0 : x_mask | y_mask, flags);
    } else if (i->op == OP_AND || i->op == OP_BIC) {
        set_mask(s, i, x & y, secret_and(x, x_mask, y, y_mask), flags);
    } else {
        set_mask(s, i, x | y, secret_and(~x, x_mask, ~y, y_mask), flags);
    }
}

static void track_sum(cpu *c, const instruction *i, bool flags) {
    secrets *s = c->secrets;
    bool inverts = i->op == OP_SUB || i->op == OP_SBC, chained = i->op == OP_ADC || i->op == OP_SBC;
    bool carry = chained ? c->c : i->op != OP_ADD,
         cancels = inverts && operands_are_one_register(i);
    uint32_t x = i->op == OP_RSB ? ~c->r[i->n] : c->r[i->n];
    uint32_t y = inverts ? ~operand(c, i) : operand(c, i);
    uint64_t mask =
        secret_sum(x, cancels ? 0 : s->registers[i->n], y, cancels ? 0 : secret_operand(s, i),
                   carry, chained && s->flags & SECRET_C);
    set_mask(s, i, x + y + carry, (uint32_t)mask, flags);
    if (flags) {
        set_flag(s, SECRET_C, mask >> 32);
        set_flag(s, SECRET_V, mask >> 31);
    }
}

static void track_shift(cpu *c, const instruction *i, bool flags) {
    secrets *s = c->secrets;
    unsigned amount = c->r[i->m] & 0xff;
    uint32_t unknown = whole(s->registers[i->m] & 0xff);
    bool carry = false, value_carry = false;
    uint32_t mask = shift_with_carry(s->registers[i->n], i->shift, amount, &carry);
    set_mask(s, i, shift_with_carry(c->r[i->n], i->shift, amount, &value_carry), mask | unknown,
             flags);
    if (flags && (amount || unknown)) {
        set_flag(s, SECRET_C, carry || unknown);
    }
}

static void move_mask(secrets *s, unsigned reg, uint32_t address, unsigned width, bool storing,
                      uint32_t unknown) {
    if (storing) {
        shadow_write(&s->memory, address, width, s->registers[reg] | unknown);
    } else {
        s->registers[reg] = shadow_read(&s->memory, address, width) | unknown;
    }
}

static void track_access(cpu *c, const instruction *i, bool storing) {
    secrets *s = c->secrets;
    uint32_t *masks = s->registers, address = address_of(c, i), base = masks[i->n];
    uint32_t unknown = whole(base | masks[i->m]);
    leak_if(c, unknown, LEAK_ADDRESS);
    switch (i->op) {
    case OP_LOAD_DUAL:
    case OP_STORE_DUAL:
        move_mask(s, i->d, address, 4, storing, unknown);
        move_mask(s, i->a, address + 4, 4, storing, unknown);
        break;
    case OP_LOAD_MULTIPLE:
    case OP_STORE_MULTIPLE:
        for (uint32_t set = i->keep; set; set &= set - 1, address += 4) {
            move_mask(s, (unsigned)__builtin_ctz(set), address, 4, storing, unknown);
        }
        break;
    case OP_LOAD_FLOAT:
    case OP_STORE_FLOAT:
        for (unsigned k = 0; k < i->width; k++) {
            move_mask(s, FIRST_FLOAT + i->d + k, address + 4 * k, 4, storing, unknown);
        }
        break;
    case OP_STORE_EXCLUSIVE:
        if (c->exclusive) {
            move_mask(s, i->d, address, i->width, true, unknown);
        }
        masks[i->a] = 0;
        break;
    case OP_TABLE_BRANCH: masks[PC] = shadow_read(&s->memory, address, i->width) | unknown; break;
    default:
        move_mask(s, i->d, address, i->width, storing, unknown);
        if (i->is_signed) {
            masks[i->d] = (uint32_t)sign_extend(masks[i->d], 8 * i->width);
        }
    }
    masks[i->updated] = upwards(base);
    leak_if(c, masks[PC], LEAK_BRANCH);
    masks[PC] = 0;
}

static void track_float(cpu *c, const instruction *i) {
    secrets *s = c->secrets;
    uint32_t *masks = s->registers, *floats = masks + FIRST_FLOAT;
    uint32_t inputs = s->flags & SECRET_FPSCR;
    switch (i->op) {
    case OP_TO_FLOAT:
        floats[i->n + i->width - 1] = masks[i->a];
        floats[i->n] = masks[i->d];
        return;
    case OP_FROM_FLOAT:
        masks[i->width == 2 ? i->a : DISCARD] = floats[i->n + i->width - 1];
        masks[i->d] = floats[i->n];
        return;
    case OP_VMSR: set_flag(s, SECRET_FPSCR, masks[i->n]); return;
    case OP_VMRS:
        masks[i->d] = whole(inputs);
        if (i->d == DISCARD) {
            set_flag(s, SECRET_NZCV, inputs);
        }
        return;
    case OP_VMOV_IMMEDIATE: floats[i->d] = 0; return;
    case OP_VMOV:
    case OP_VABS:
    case OP_VNEG: floats[i->d] = floats[i->m]; return;
    case OP_VCMP: set_flag(s, SECRET_FPSCR, inputs | floats[i->d] | floats[i->m]); return;
    case OP_VSQRT: leak_if(c, floats[i->m], LEAK_DIVISION); break;
    case OP_VDIV:
        leak_if(c, floats[i->n] | floats[i->m], LEAK_DIVISION);
        inputs |= floats[i->n];
        break;
    case OP_VADD:
    case OP_VSUB:
    case OP_VMUL: inputs |= floats[i->n]; break;
    case OP_VMLA:
    case OP_VFMA: inputs |= floats[i->n] | floats[i->d]; break;
    case OP_VCVT_TO_HALF: inputs |= floats[i->d]; break;
    default: break;
    }
    floats[i->d] = whole(inputs | floats[i->m]);
    set_flag(s, SECRET_FPSCR, floats[i->d]);
}

static void track_instruction(cpu *c, const instruction *i, bool flags) {
    secrets *s = c->secrets;
    uint32_t *masks = s->registers, *d = &masks[i->d];
    uint32_t n = masks[i->n], m = masks[i->m], inputs = n | m | masks[i->a];
    switch ((operation)i->op) {
    case OP_AND:
    case OP_BIC:
    case OP_ORR:
    case OP_ORN:
    case OP_EOR: track_logical(c, i, flags); break;
    case OP_ADD:
    case OP_ADC:
    case OP_SUB:
    case OP_SBC:
    case OP_RSB: track_sum(c, i, flags); break;
    case OP_SHIFT: track_shift(c, i, flags); break;
    case OP_INSERT: *d = (n & ~i->keep) | rearrange(i, i->op, m); break;
    case OP_EXTRACT_UNSIGNED:
    case OP_EXTRACT_SIGNED:
    case OP_REV:
    case OP_REV16:
    case OP_REVSH:
    case OP_RBIT:
        *d = (uint32_t)secret_sum(c->r[i->n], n, rearrange(i, i->op, c->r[i->m]),
                                  rearrange(i, i->op, m), false, false);
        break;
    case OP_PACK: {
        uint32_t from_n = i->variant ? 0xffff0000 : 0x0000ffff;
        *d = (n & from_n) | (secret_operand(s, i) & ~from_n);
        break;
    }
    case OP_MUL:
    case OP_MLA:
    case OP_MLS: set_mask(s, i, 0, upwards(inputs), flags); break;
    case OP_MULL:
    case OP_MLAL:
    case OP_MLAL_HALVES:
    case OP_MLAL_DUAL:
    case OP_UMAAL:
        inputs = i->op == OP_MULL ? n | m : inputs | *d;
        leak_if(c, c->is_m4 ? 0 : inputs, LEAK_LONG_MULTIPLY);
        *d = masks[i->a] = whole(inputs);
        break;
    case OP_DIVIDE:
        leak_if(c, inputs, LEAK_DIVISION);
        *d = whole(inputs);
        break;
    case OP_CLZ:
    case OP_EXTEND_HALVES:
    case OP_SUM_DIFFERENCES:
    case OP_MUL_HIGH: *d = whole(inputs); break;
    case OP_SATURATE:
    case OP_SATURATE_HALVES:
    case OP_SATURATING_ADD:
    case OP_MUL_HALVES:
    case OP_MUL_WORD_HALF:
    case OP_MUL_DUAL:
        *d = whole(inputs);
        s->flags |= *d & SECRET_Q;
        break;
    case OP_PARALLEL:
        *d = whole(inputs);
        if (!i->amount) {
            set_flag(s, SECRET_GE, inputs);
        }
        break;
    case OP_SELECT: *d = n | m | whole(s->flags & SECRET_GE); break;

    case OP_LOAD_WORD:
    case OP_LOAD_NARROW:
    case OP_LOAD_PC:
    case OP_LOAD_DUAL:
    case OP_LOAD_MULTIPLE:
    case OP_LOAD_EXCLUSIVE:
    case OP_LOAD_FLOAT:
    case OP_TABLE_BRANCH: track_access(c, i, false); break;
    case OP_STORE_WORD:
    case OP_STORE_NARROW:
    case OP_STORE_DUAL:
    case OP_STORE_MULTIPLE:
    case OP_STORE_EXCLUSIVE:
    case OP_STORE_FLOAT: track_access(c, i, true); break;

    case OP_BRANCH: leak_if(c, secret_condition(s, i->variant), LEAK_BRANCH); break;
    case OP_BRANCH_IF_ZERO: leak_if(c, secret_zero(c->r[i->n], n), LEAK_BRANCH); break;
    case OP_JUMP:
    case OP_EXCHANGE: leak_if(c, inputs, LEAK_BRANCH); break;
    case OP_CALL:
    case OP_CALL_REGISTER:
        leak_if(c, inputs, LEAK_BRANCH);
        masks[LR] = 0;
        break;

    case OP_MRS: *d = i->imm < 4 ? s->flags & ~SECRET_FPSCR : 0; break;
    case OP_MSR:
        if (i->imm < 4) {
            s->flags |= n & (SECRET_NZCV | SECRET_Q | SECRET_GE);
        } else {
            leak_if(c, n, LEAK_BRANCH); /* it steers interrupts or the stack */
        }
        break;
    default:
        if (i->op >= FIRST_FPU) {
            track_float(c, i);
        }
    }
}

/* Whether the instruction takes the one cycle that skipping it takes. */
static bool is_selectable(const cpu *c, const instruction *i) {
    bool multiplies = i->op == OP_MLA || i->op == OP_MLS || i->op == OP_MULL || i->op == OP_MLAL;
    return i->footprint.unit == UNIT_ALU && i->op != OP_DIVIDE && i->op < FIRST_FPU &&
           (c->is_m4 || !multiplies);
}

/* An instruction that a secret condition runs or skips: all that it could write turns secret. */
static void track_selection(cpu *c, const instruction *i, bool flags) {
    secrets *s = c->secrets;
    for (uint32_t set = i->footprint.results; set; set &= set - 1) {
        s->registers[__builtin_ctz(set)] = ALL;
    }
    s->flags |= flags ? SECRET_NZCV : 0;
    s->flags |= i->op == OP_SATURATE || i->op >= FIRST_DSP ? SECRET_Q | SECRET_GE : 0;
}

void track(cpu *c, const instruction *i) {
    unsigned condition = c->it ? c->it >> 4 : CONDITION_ALWAYS;
    bool flags = i->flags > (c->it != 0);
    if (c->exception) {
        cpu_fault(c, "secrets cannot be followed through an exception");
    }
    if (secret_condition(c->secrets, condition)) {
        if (is_selectable(c, i)) {
            secrets_ran(c->secrets, c->pc);
            track_selection(c, i, flags);
            return;
        }
        secrets_report(c->secrets, LEAK_BRANCH, c->pc);
    }
    if (condition_holds(c, condition)) {
        secrets_ran(c->secrets, c->pc);
        track_instruction(c, i, flags);
    }
}
