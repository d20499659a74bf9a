#include "dsp.h"

#include <stdlib.h>

#include "alu.h"

static int64_t half(uint32_t x, bool top) {
    return sign_extend(top ? x >> 16 : x, 16);
}

static int32_t lane(uint32_t x, unsigned low, unsigned width, bool is_signed) {
    return is_signed ? sign_extend(x >> low, width) : (int32_t)(x >> low & low_mask(width));
}

/* sadd16, uqsub8, shasx and their kin. */
static uint32_t parallel(cpu *c, const instruction *i, uint32_t n, uint32_t m) {
    enum { ADD8, ADD16, ADD_SUBTRACT, SUBTRACT8 = 4, SUBTRACT16, SUBTRACT_ADD };
    enum { WRAPPING, SATURATING, HALVING };
    bool crossed = i->variant == ADD_SUBTRACT || i->variant == SUBTRACT_ADD, ignored = false;
    unsigned width = i->variant == ADD8 || i->variant == SUBTRACT8 ? 8 : 16, ge = 0;
    uint32_t result = 0;
    for (unsigned low = 0; low < 32; low += width) {
        bool subtract = (i->variant >= SUBTRACT8) != (crossed && low == 0);
        int32_t x = lane(n, low, width, i->is_signed);
        int32_t y = lane(m, crossed ? 16 - low : low, width, i->is_signed);
        int32_t exact = subtract ? x - y : x + y;
        uint32_t value = i->amount == SATURATING ? saturate(exact, width, i->is_signed, &ignored)
                                                 : (uint32_t)(exact >> (i->amount == HALVING));
        result |= (value & low_mask(width)) << low;
        if (exact >= (i->is_signed || subtract ? 0 : 1 << width)) {
            ge |= low_mask(width / 8) << low / 8;
        }
    }
    c->ge = i->amount == WRAPPING ? ge : c->ge;
    return result;
}

static uint32_t select_bytes(unsigned ge, uint32_t n, uint32_t m) {
    uint32_t mask = 0;
    for (unsigned k = 0; k < 4; k++) {
        mask |= bit(ge, k) ? 0xffu << 8 * k : 0;
    }
    return (n & mask) | (m & ~mask);
}

static uint32_t sum_of_differences(uint32_t n, uint32_t m) {
    uint32_t sum = 0;
    for (unsigned low = 0; low < 32; low += 8) {
        sum += (uint32_t)abs(lane(n, low, 8, false) - lane(m, low, 8, false));
    }
    return sum;
}

static uint32_t join_halves(uint32_t top, uint32_t bottom) {
    return top << 16 | (bottom & 0xffff);
}

static int64_t dual_product(uint32_t n, uint32_t m, bool subtract, bool swap) {
    int64_t bottom = half(n, false) * half(m, swap), top = half(n, true) * half(m, !swap);
    return subtract ? bottom - top : bottom + top;
}

/* The result wraps, and Q records that it did. */
static uint32_t accumulate(cpu *c, const instruction *i, int64_t product) {
    int64_t sum = product + (int32_t)c->r[i->a];
    c->q |= sum != (int32_t)sum;
    return (uint32_t)sum;
}

unsigned dsp_execute(cpu *c, const instruction *i) {
    uint32_t n = c->r[i->n], m = c->r[i->m], *d = &c->r[i->d];
    bool x = i->variant & VARIANT_X, y = i->variant & VARIANT_Y;
    switch (i->op) {
    case OP_PARALLEL: *d = parallel(c, i, n, m); break;
    case OP_SELECT: *d = select_bytes(c->ge, n, m); break;
    case OP_SATURATING_ADD: {
        int64_t term = (int32_t)(x ? saturate(2 * (int64_t)(int32_t)n, 32, true, &c->q) : n);
        *d = saturate((int32_t)m + (y ? -term : term), 32, true, &c->q);
        break;
    }
    case OP_SATURATE_HALVES:
        *d = join_halves(saturate(half(m, true), i->width, i->is_signed, &c->q),
                         saturate(half(m, false), i->width, i->is_signed, &c->q));
        break;
    case OP_EXTEND_HALVES:
        m = rotate_right(m, i->rotation);
        *d = join_halves((n >> 16) + (uint32_t)lane(m, 16, 8, i->is_signed),
                         n + (uint32_t)lane(m, 0, 8, i->is_signed));
        break;
    case OP_SUM_DIFFERENCES: *d = c->r[i->a] + sum_of_differences(n, m); break;
    case OP_PACK:
        *d = x ? join_halves(n >> 16, operand(c, i)) : join_halves(operand(c, i) >> 16, n);
        break;
    case OP_MUL_HALVES: *d = accumulate(c, i, half(n, x) * half(m, y)); break;
    case OP_MUL_WORD_HALF: *d = accumulate(c, i, (int32_t)n * half(m, y) >> 16); break;
    case OP_MUL_DUAL: *d = accumulate(c, i, dual_product(n, m, x, y)); break;
    case OP_MUL_HIGH: {
        uint64_t product = (uint64_t)((int64_t)(int32_t)n * (int32_t)m);
        uint64_t addend = (uint64_t)c->r[i->a] << 32 | (uint32_t)y << 31;
        *d = (uint32_t)((x ? addend - product : addend + product) >> 32);
        break;
    }
    case OP_MLAL_HALVES:
        set_long_result(c, i, long_accumulator(c, i) + (uint64_t)(half(n, x) * half(m, y)));
        break;
    case OP_MLAL_DUAL:
        set_long_result(c, i, long_accumulator(c, i) + (uint64_t)dual_product(n, m, x, y));
        break;
    case OP_UMAAL: set_long_result(c, i, (uint64_t)n * m + *d + c->r[i->a]); break;
    }
    return 1;
}
