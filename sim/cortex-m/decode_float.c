/* The encodings of FPv4-SP: single-precision arithmetic, and moves of either precision. */
#include "decode.h"

/* The first single register of an operand: four bits from `low`, and one at `extra`. */
static unsigned float_register(uint32_t w, unsigned low, unsigned extra) {
    unsigned twice = bits(w, low + 3, low) << 1;
    return bit(w, 8) ? twice + REGISTERS * bit(w, extra) : twice + bit(w, extra);
}

static unsigned sd(uint32_t w) {
    return float_register(w, 12, 22);
}
static unsigned sn(uint32_t w) {
    return float_register(w, 16, 7);
}
static unsigned sm(uint32_t w) {
    return float_register(w, 0, 5);
}

static instruction move(uint32_t w, unsigned first, unsigned count) {
    instruction i = make(bit(w, 20) ? OP_FROM_FLOAT : OP_TO_FLOAT, bits(w, 15, 12), first, ZERO);
    i.width = count;
    i.a = count == 2 ? bits(w, 19, 16) : ZERO;
    return first + count > REGISTERS || i.d == PC || i.a == PC ? UNDEFINED : i;
}

static instruction load_or_store(uint32_t w) {
    bool before = bit(w, 24), up = bit(w, 23), update = bit(w, 21), list = !before || update;
    int32_t offset = (up ? 4 : -4) * (int32_t)bits(w, 7, 0);
    instruction i = make(bit(w, 20) ? OP_LOAD_FLOAT : OP_STORE_FLOAT, sd(w), bits(w, 19, 16), ZERO);
    unsigned count = list ? bits(w, 7, 0) & ~(unsigned)bit(w, 8) : 1u + bit(w, 8);
    i.imm = before ? (uint32_t)offset : 0;
    i.width = count;
    i.variant = list || count > 1;
    bool misuses_pc = i.n == PC && (list || i.op == OP_STORE_FLOAT);
    if ((list && before == up) || misuses_pc || count == 0 || i.d + count > REGISTERS) {
        return UNDEFINED;
    }
    return update ? with_update(i, offset) : i;
}

static instruction core_transfer(uint32_t w) {
    unsigned core = bits(w, 15, 12);
    if ((w & 0x00ef01ff) == 0x00e10010) {
        return bit(w, 20)   ? make(OP_VMRS, core == PC ? DISCARD : core, ZERO, ZERO)
               : core == PC ? UNDEFINED
                            : make(OP_VMSR, DISCARD, core, ZERO);
    }
    if ((w & 0x00c0007f) != 0x10 || (bit(w, 21) && !bit(w, 8))) {
        return UNDEFINED;
    }
    return move(w, sn(w) + bit(w, 21), 1);
}

static instruction with_variant(operation op, uint32_t w, bool x, bool y) {
    instruction i = make(op, sd(w), sn(w), sm(w));
    i.variant = (x ? VARIANT_X : 0) | (y ? VARIANT_Y : 0);
    return i;
}

static instruction conversion(instruction i, bool is_signed, unsigned width, unsigned whole_bits) {
    i.is_signed = is_signed;
    i.width = width;
    i.amount = width - whole_bits;
    return whole_bits > width ? UNDEFINED : i;
}

static instruction one_operand(uint32_t w) {
    bool high = bit(w, 7);
    switch (bits(w, 19, 16)) {
    case 0x0: return with_variant(high ? OP_VABS : OP_VMOV, w, false, false);
    case 0x1: return with_variant(high ? OP_VSQRT : OP_VNEG, w, false, false);
    case 0x2: return with_variant(OP_VCVT_FROM_HALF, w, high, false);
    case 0x3: return with_variant(OP_VCVT_TO_HALF, w, high, false);
    case 0x4: return with_variant(OP_VCMP, w, false, high);
    case 0x5: return sm(w) ? UNDEFINED : with_variant(OP_VCMP, w, true, high);
    case 0x8: return conversion(with_variant(OP_VCVT_FROM_FIXED, w, true, false), high, 32, 32);
    case 0xc:
    case 0xd:
        return conversion(with_variant(OP_VCVT_TO_FIXED, w, !high, false), bit(w, 16), 32, 32);
    case 0xa:
    case 0xb:
    case 0xe:
    case 0xf:
        return conversion(make(bit(w, 18) ? OP_VCVT_TO_FIXED : OP_VCVT_FROM_FIXED, sd(w), 0, sd(w)),
                          !bit(w, 16), high ? 32 : 16, sm(w));
    default: return UNDEFINED;
    }
}

static instruction constant(uint32_t w) {
    uint32_t byte = bits(w, 19, 16) << 4 | bits(w, 3, 0);
    instruction i = make(OP_VMOV_IMMEDIATE, sd(w), 0, 0);
    i.imm = byte >> 7 << 31 | (bit(byte, 6) ? 0x1fu : 0x20u) << 25 | bits(byte, 5, 0) << 19;
    return bit(w, 7) || bit(w, 5) ? UNDEFINED : i;
}

static instruction arithmetic(uint32_t w) {
    bool op = bit(w, 6);
    switch (bit(w, 23) << 2 | bits(w, 21, 20)) {
    case 0: return with_variant(OP_VMLA, w, op, false);
    case 1: return with_variant(OP_VMLA, w, op, true);
    case 2: return with_variant(OP_VMUL, w, op, false);
    case 3: return with_variant(op ? OP_VSUB : OP_VADD, w, false, false);
    case 4: return op ? UNDEFINED : with_variant(OP_VDIV, w, false, false);
    case 5: return with_variant(OP_VFMA, w, op, true);
    case 6: return with_variant(OP_VFMA, w, op, false);
    default: return op ? one_operand(w) : constant(w);
    }
}

instruction decode_float(uint32_t w) {
    if (bits(w, 11, 9) != 5 || bits(w, 25, 24) == 3) {
        return UNDEFINED;
    }
    if (bit(w, 25)) {
        return bit(w, 4) ? core_transfer(w) : bit(w, 8) ? UNDEFINED : arithmetic(w);
    }
    if (bits(w, 24, 21) == 2) {
        return (w & 0xd0) == 0x10 ? move(w, sm(w), 2) : UNDEFINED;
    }
    return load_or_store(w);
}
