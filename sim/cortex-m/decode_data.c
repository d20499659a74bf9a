/* The 32-bit encodings of data processing, multiplies and the DSP extension. */
#include "decode.h"

static unsigned rd(uint32_t w) {
    return bits(w, 11, 8);
}
static unsigned rn(uint32_t w) {
    return bits(w, 19, 16);
}
static unsigned rm(uint32_t w) {
    return bits(w, 3, 0);
}
static unsigned zero_if_pc(unsigned reg) {
    return reg == PC ? ZERO : reg;
}
static unsigned imm5(uint32_t w) {
    return bits(w, 14, 12) << 2 | bits(w, 7, 6);
}
static unsigned imm12(uint32_t w) {
    return bit(w, 26) << 11 | bits(w, 14, 12) << 8 | (w & 0xff);
}

/* Gives an instruction whose second operand is set its operation, d, n and flags. */
static instruction arithmetic(uint32_t w, instruction i) {
    static const operation operations[16] = {
        [0] = OP_AND, [1] = OP_BIC,  [2] = OP_ORR,  [3] = OP_ORN,  [4] = OP_EOR,
        [8] = OP_ADD, [10] = OP_ADC, [11] = OP_SBC, [13] = OP_SUB, [14] = OP_RSB,
    };
    i.op = operations[bits(w, 24, 21)];
    bool compares = i.op == OP_AND || i.op == OP_EOR || i.op == OP_ADD || i.op == OP_SUB;
    i.d = compares && bit(w, 20) && rd(w) == PC ? DISCARD : rd(w);
    i.n = i.op == OP_ORR || i.op == OP_ORN ? zero_if_pc(rn(w)) : rn(w);
    i.flags = bit(w, 20) ? FLAGS_ALWAYS : FLAGS_NEVER;
    return i.op ? i : UNDEFINED;
}

static instruction shifted_register(uint32_t w) {
    instruction i = make_shifted(OP_PACK, rd(w), rn(w), rm(w), bits(w, 5, 4), imm5(w));
    if (bit(w, 15)) {
        return UNDEFINED;
    }
    if (bits(w, 24, 21) != 6) {
        return arithmetic(w, i);
    }
    i.variant = bit(w, 5) ? VARIANT_X : 0;
    return bit(w, 20) || bit(w, 4) ? UNDEFINED : i;
}

static instruction modified_immediate(uint32_t w) {
    static const uint32_t patterns[] = {1, 0x00010001, 0x01000100, 0x01010101};
    unsigned code = imm12(w), byte = code & 0xff;
    bool rotated = code >= 0x400;
    uint32_t value = rotated ? rotate_right(byte | 0x80, code >> 7) : byte * patterns[code >> 8];
    instruction i = make_immediate(OP_UNDEFINED, DISCARD, ZERO, value);
    i.amount = rotated; /* only a rotated constant sets the carry */
    return arithmetic(w, i);
}

static instruction saturation(uint32_t w) {
    bool is_signed = !bit(w, 23), halves = bit(w, 21) && imm5(w) == 0;
    instruction i =
        halves ? make(OP_SATURATE_HALVES, rd(w), ZERO, rn(w))
               : make_shifted(OP_SATURATE, rd(w), ZERO, rn(w), bit(w, 21) ? ASR : LSL, imm5(w));
    i.is_signed = is_signed;
    i.width = bits(w, 4, 0) + is_signed;
    return halves && bit(w, 4) ? UNDEFINED : i;
}

static instruction bit_field(uint32_t w) {
    unsigned low = imm5(w), last = bits(w, 4, 0);
    if (!bit(w, 21)) {
        return low + last > 31 ? UNDEFINED
                               : make_extract(!bit(w, 23), rd(w), ZERO, rn(w), low, last + 1);
    }
    instruction i = make(OP_INSERT, rd(w), rd(w), zero_if_pc(rn(w)));
    i.rotation = (32 - low) % 32;
    i.keep = low_mask(last + 1) & ~low_mask(low);
    return last < low || bit(w, 23) ? UNDEFINED : i;
}

static instruction plain_immediate(uint32_t address, uint32_t w) {
    uint32_t imm16 = rn(w) << 12 | imm12(w);
    switch (bits(w, 24, 20)) {
    case 0x00:
    case 0x0a: {
        uint32_t offset = bit(w, 23) ? 0 - imm12(w) : imm12(w);
        return rn(w) == PC ? make_immediate(OP_ORR, rd(w), ZERO, literal_base(address) + offset)
                           : make_immediate(OP_ADD, rd(w), rn(w), offset);
    }
    case 0x04: return make_immediate(OP_ORR, rd(w), ZERO, imm16);
    case 0x0c: {
        instruction i = make(OP_INSERT, rd(w), rd(w), ZERO);
        i.keep = 0xffff0000;
        i.imm = imm16 << 16;
        return i;
    }
    case 0x10:
    case 0x12:
    case 0x18:
    case 0x1a: return bit(w, 26) || bit(w, 5) ? UNDEFINED : saturation(w);
    case 0x14:
    case 0x16:
    case 0x1c: return bit(w, 26) || bit(w, 5) ? UNDEFINED : bit_field(w);
    default: return UNDEFINED;
    }
}

static instruction extension(uint32_t w) {
    unsigned kind = bits(w, 22, 21);
    instruction i = make_extract(!bit(w, 20), rd(w), zero_if_pc(rn(w)), rm(w), 8 * bits(w, 5, 4),
                                 kind == 0 ? 16 : 8);
    if (kind == 1) {
        i.op = OP_EXTEND_HALVES;
    }
    return kind == 3 || bit(w, 6) ? UNDEFINED : i;
}

static instruction miscellaneous(uint32_t w) {
    static const operation reversals[] = {OP_REV, OP_REV16, OP_RBIT, OP_REVSH};
    unsigned op = bits(w, 5, 4);
    instruction i = make(OP_SATURATING_ADD, rd(w), rn(w), rm(w));
    switch (bits(w, 22, 20)) {
    case 0: i.variant = (bit(w, 4) ? VARIANT_X : 0) | (bit(w, 5) ? VARIANT_Y : 0); return i;
    case 1: return rn(w) == rm(w) ? make(reversals[op], rd(w), ZERO, rm(w)) : UNDEFINED;
    case 2: return op == 0 ? make(OP_SELECT, rd(w), rn(w), rm(w)) : UNDEFINED;
    case 3: return op == 0 && rn(w) == rm(w) ? make(OP_CLZ, rd(w), ZERO, rm(w)) : UNDEFINED;
    default: return UNDEFINED;
    }
}

static instruction registers_only(uint32_t w) {
    if (bits(w, 15, 12) != 0xf) {
        return UNDEFINED;
    }
    if (bit(w, 7)) {
        return !bit(w, 23) ? extension(w) : bit(w, 6) ? UNDEFINED : miscellaneous(w);
    }
    instruction i = make(bit(w, 23) ? OP_PARALLEL : OP_SHIFT, rd(w), rn(w), rm(w));
    if (i.op == OP_SHIFT) {
        i.shift = bits(w, 22, 21);
        return bits(w, 6, 4) ? UNDEFINED : with_flags(i, bit(w, 20) ? FLAGS_ALWAYS : FLAGS_NEVER);
    }
    i.variant = bits(w, 22, 20);
    i.amount = bits(w, 5, 4);
    i.is_signed = !bit(w, 6);
    return i.variant % 4 == 3 || i.amount == 3 ? UNDEFINED : i;
}

static instruction multiply(uint32_t w) {
    static const operation operations[] = {
        OP_MLA,      OP_MUL_HALVES, OP_MUL_DUAL, OP_MUL_WORD_HALF,
        OP_MUL_DUAL, OP_MUL_HIGH,   OP_MUL_HIGH, OP_SUM_DIFFERENCES,
    };
    static const uint8_t variants[] = {2, 4, 2, 2, 2, 2, 2, 1};
    unsigned group = bits(w, 22, 20);
    instruction i = make(operations[group], rd(w), rn(w), rm(w));
    i.a = zero_if_pc(bits(w, 15, 12));
    i.variant = bits(w, 7, 4);
    bool needs_addend = group == 6 || (group == 0 && i.variant); /* smmls and mls */
    if (i.variant >= variants[group] || (needs_addend && i.a == ZERO)) {
        return UNDEFINED;
    }
    if (group == 0) {
        i.op = i.variant ? OP_MLS : i.a == ZERO ? OP_MUL : OP_MLA;
    } else if (group == 4 || group == 6) {
        i.variant |= VARIANT_X;
    }
    return i;
}

static instruction long_multiply(uint32_t w) {
    instruction i = make(OP_UNDEFINED, bits(w, 15, 12), rn(w), rm(w));
    i.a = rd(w);
    i.is_signed = !bit(w, 21);
    i.variant = bits(w, 5, 4);
    switch (bits(w, 22, 20) << 4 | bits(w, 7, 4)) {
    case 0x00:
    case 0x20: i.op = OP_MULL; break;
    case 0x40:
    case 0x60: i.op = OP_MLAL; break;
    case 0x48:
    case 0x49:
    case 0x4a:
    case 0x4b: i.op = OP_MLAL_HALVES; break;
    case 0x4c:
    case 0x4d: i.op = OP_MLAL_DUAL; break;
    case 0x5c:
    case 0x5d:
        i.op = OP_MLAL_DUAL;
        i.variant |= VARIANT_X;
        break;
    case 0x66: i.op = OP_UMAAL; break;
    case 0x1f:
    case 0x3f:
        i.op = i.d == PC ? OP_DIVIDE : OP_UNDEFINED;
        i.d = rd(w);
        i.a = ZERO;
        break;
    }
    return i.d == i.a ? UNDEFINED : i;
}

instruction decode_data(uint32_t address, uint32_t w) {
    instruction i;
    if (!bit(w, 27)) {
        i = bit(w, 25) ? plain_immediate(address, w) : modified_immediate(w);
    } else if (!bit(w, 28)) {
        i = shifted_register(w);
    } else {
        i = !bit(w, 24) ? registers_only(w) : bit(w, 23) ? long_multiply(w) : multiply(w);
    }
    return i.n == PC || i.m == PC ? UNDEFINED : i;
}
