/* The integer instructions that touch only registers and flags. */
#ifndef SIM_ALU_H
#define SIM_ALU_H

#include "timing.h"

INLINE uint32_t operand(const cpu *c, const instruction *i) {
    return operand_of(i, c->r[i->m], c->c);
}

/* Most of what runs is plain: 32-bit logic or a sum that involves no flag, nor pc, nor a new sp.
 * Each such operation is a linear form in x, y and x & y, so it takes no dispatch that the host
 * could mispredict. */
INLINE uint32_t plain_result(const cpu *c, const instruction *i) {
    static const int32_t forms[][4] = {
        [OP_AND] = {0, 0, 1},      [OP_BIC] = {1, 0, -1}, [OP_ORR] = {1, 1, -1},
        [OP_ORN] = {0, -1, 1, -1}, [OP_EOR] = {1, 1, -2}, [OP_ADD] = {1, 1},
        [OP_SUB] = {1, -1},        [OP_RSB] = {-1, 1},
    };
    const int32_t *k = forms[i->op];
    uint32_t x = c->r[i->n], y = shifted(i, c->r[i->m]);
    return k[0] * x + k[1] * y + k[2] * (x & y) + k[3];
}

INLINE void set_result(cpu *c, const instruction *i, uint32_t result, bool set_flags) {
    c->r[i->d] = result;
    if (set_flags) {
        c->n = result >> 31;
        c->z = result == 0;
    }
}

INLINE void logical(cpu *c, const instruction *i, uint32_t result, bool set_flags) {
    if (set_flags && i->amount) {
        if (i->m == ONES) {
            c->c = i->imm >> 31;
        } else {
            shift_with_carry(c->r[i->m], i->shift, i->amount, &c->c);
        }
    }
    set_result(c, i, result, set_flags);
}

INLINE void add(cpu *c, const instruction *i, uint32_t x, uint32_t y, bool carry, bool set_flags) {
    uint64_t sum = (uint64_t)x + y + carry;
    if (set_flags) {
        c->c = sum >> 32;
        c->v = ((x ^ (uint32_t)sum) & (y ^ (uint32_t)sum)) >> 31;
    }
    set_result(c, i, (uint32_t)sum, set_flags);
}

INLINE void shift_by_register(cpu *c, const instruction *i, bool set_flags) {
    bool carry = c->c;
    uint32_t result = shift_with_carry(c->r[i->n], i->shift, c->r[i->m] & 0xff, &carry);
    c->c = set_flags ? carry : c->c;
    set_result(c, i, result, set_flags);
}

/* The operations that only move bits of m about, so that they move secrecy the same way. */
INLINE uint32_t rearrange(const instruction *i, operation op, uint32_t m) {
    uint32_t reversed = __builtin_bswap32(m);
    switch (op) {
    case OP_REV: return reversed;
    case OP_REV16: return rotate_right(reversed, 16);
    case OP_REVSH: return (uint32_t)sign_extend(reversed >> 16, 16);
    case OP_RBIT:
        reversed = (reversed & 0x0f0f0f0f) << 4 | (reversed >> 4 & 0x0f0f0f0f);
        reversed = (reversed & 0x33333333) << 2 | (reversed >> 2 & 0x33333333);
        return (reversed & 0x55555555) << 1 | (reversed >> 1 & 0x55555555);
    case OP_EXTRACT_SIGNED: return (uint32_t)sign_extend(rotate_right(m, i->rotation), i->width);
    default: return rotate_right(m, i->rotation) & i->keep;
    }
}

INLINE uint64_t long_accumulator(const cpu *c, const instruction *i) {
    return (uint64_t)c->r[i->a] << 32 | c->r[i->d];
}

INLINE void set_long_result(cpu *c, const instruction *i, uint64_t result) {
    c->r[i->d] = (uint32_t)result;
    c->r[i->a] = (uint32_t)(result >> 32);
}

/* This and the next return their cycles. */
INLINE unsigned long_multiply(cpu *c, const instruction *i, uint64_t addend) {
    uint32_t x = c->r[i->n], y = c->r[i->m];
    uint64_t product =
        i->is_signed ? (uint64_t)((int64_t)(int32_t)x * (int32_t)y) : (uint64_t)x * y;
    set_long_result(c, i, addend + product);
    return time_long_multiply(c, i, x, y);
}

static inline unsigned divide(cpu *c, const instruction *i) {
    uint32_t x = c->r[i->n], y = c->r[i->m];
    uint32_t x_sign = i->is_signed ? sign_mask(x) : 0, y_sign = i->is_signed ? sign_mask(y) : 0;
    x = (x ^ x_sign) - x_sign;
    y = (y ^ y_sign) - y_sign;
    if (!y && c->ccr & CCR_TRAP_DIVIDE) {
        cpu_fault(c, "usage fault: division by zero");
    }
    c->r[i->d] = ((y ? x / y : 0) ^ x_sign ^ y_sign) - (x_sign ^ y_sign);
    return time_divide(c, x, y);
}

#endif
