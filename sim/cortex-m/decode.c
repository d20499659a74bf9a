/* The decoder's entry, and the constructors that its parts use. */
#include "decode.h"

instruction make(operation op, unsigned d, unsigned n, unsigned m) {
    return (instruction){
        .op = op, .d = d, .n = n, .m = m, .a = ZERO, .updated = DISCARD, .keep = UINT32_MAX};
}

instruction make_bare(operation op, uint32_t imm) {
    instruction i = make(op, DISCARD, ZERO, ZERO);
    i.imm = imm;
    return i;
}

instruction make_immediate(operation op, unsigned d, unsigned n, uint32_t value) {
    instruction i = make(op, d, n, ONES);
    i.keep = 0;
    i.imm = value;
    return i;
}

instruction make_shifted(operation op, unsigned d, unsigned n, unsigned m, unsigned kind,
                         unsigned amount) {
    instruction i = make(op, d, n, m);
    i.shift = kind == ROR && amount == 0 ? RRX : kind;
    i.amount = amount || kind == LSL ? amount : kind == ROR ? 1 : 32;
    i.rotation = (kind == LSL ? 32 - amount : amount) % 32;
    if (kind != ROR) {
        i.keep = kind == LSL ? ~low_mask(i.amount) : low_mask(32 - i.amount);
    }
    i.imm = kind == ASR ? ~i.keep : 0;
    return i;
}

instruction make_extract(bool is_signed, unsigned d, unsigned n, unsigned m, unsigned rotation,
                         unsigned width) {
    instruction i = make(is_signed ? OP_EXTRACT_SIGNED : OP_EXTRACT_UNSIGNED, d, n, m);
    i.rotation = rotation;
    i.width = width;
    i.keep = low_mask(width);
    i.is_signed = is_signed;
    return i;
}

instruction make_access(bool load, unsigned width, bool is_signed, unsigned d, unsigned n,
                        int32_t offset) {
    operation word = !load ? OP_STORE_WORD : d == PC ? OP_LOAD_PC : OP_LOAD_WORD;
    instruction i = make(width == 4 ? word : load ? OP_LOAD_NARROW : OP_STORE_NARROW, d, n, ZERO);
    i.width = width;
    i.is_signed = is_signed;
    i.imm = (uint32_t)offset;
    return i;
}

instruction make_multiple(bool load, unsigned n, uint32_t set, bool descending, bool update) {
    if (!set || n == PC || bit(set, SP) || (!load && bit(set, PC))) {
        return UNDEFINED;
    }
    instruction i = make(load ? OP_LOAD_MULTIPLE : OP_STORE_MULTIPLE, DISCARD, n, ZERO);
    i.keep = set;
    i.width = (uint8_t)__builtin_popcount(set);
    int32_t step = descending ? -4 * i.width : 4 * i.width;
    i.imm = descending ? (uint32_t)step : 0;
    return update ? with_update(i, step) : i;
}

instruction make_branch(unsigned condition, uint32_t target) {
    instruction i = make_bare(OP_BRANCH, target);
    i.variant = condition;
    return i;
}

instruction with_flags(instruction i, unsigned flags) {
    i.flags = flags;
    return i;
}

instruction with_update(instruction i, int32_t step) {
    i.updated = i.n;
    i.step = (int16_t)step;
    return i;
}

instruction decode_hint(unsigned number) {
    enum { WFI = 3 };
    return make_bare(number == WFI ? OP_WAIT : OP_NOP, 0);
}

static instruction decode_wide(uint32_t address, uint32_t w) {
    switch (bits(w, 28, 25)) {
    case 0x4:
    case 0xc: return decode_memory(w);
    case 0x5:
    case 0xd: return decode_data(address, w);
    case 0x6:
    case 0x7: return decode_float(w);
    case 0xe:
    case 0xf: return UNDEFINED;
    default: return bit(w, 15) ? decode_control(address, w) : decode_data(address, w);
    }
}

static uint16_t set_of(unsigned reg) {
    return reg <= PC ? (uint16_t)(1u << reg) : 0;
}

static footprint footprint_of(const instruction *i) {
    switch (i->op) {
    case OP_LOAD_WORD:
    case OP_LOAD_NARROW:
    case OP_LOAD_EXCLUSIVE: return (footprint){.unit = UNIT_LOAD, .results = set_of(i->d)};
    case OP_STORE_WORD:
    case OP_STORE_NARROW: return (footprint){.unit = UNIT_STORE};
    case OP_LOAD_FLOAT: return (footprint){.unit = i->variant ? UNIT_BURST : UNIT_LOAD};
    case OP_STORE_FLOAT: return (footprint){.unit = i->variant ? UNIT_BURST : UNIT_STORE};
    case OP_LOAD_DUAL: return (footprint){UNIT_BURST, 0, set_of(i->d) | set_of(i->a)};
    case OP_STORE_EXCLUSIVE: return (footprint){.unit = UNIT_BURST, .results = set_of(i->a)};
    case OP_STORE_DUAL:
    case OP_LOAD_MULTIPLE:
    case OP_STORE_MULTIPLE: return (footprint){.unit = UNIT_BURST};
    case OP_MULL:
    case OP_MLAL:
    case OP_MLAL_HALVES:
    case OP_MLAL_DUAL:
    case OP_UMAAL:
    case OP_FROM_FLOAT: return (footprint){UNIT_ALU, 0, set_of(i->d) | set_of(i->a)};
    case OP_MRS:
    case OP_VMRS: return (footprint){.unit = UNIT_ALU, .results = set_of(i->d)};
    default:
        if (i->op >= FIRST_FPU || (i->op > OP_DIVIDE && i->op < FIRST_DSP)) {
            return (footprint){.unit = UNIT_OTHER};
        }
        return (footprint){.unit = UNIT_ALU, .results = set_of(i->d)};
    }
}

instruction decode(uint32_t address, uint16_t first, uint16_t second) {
    instruction i = is_wide(first) ? decode_wide(address, (uint32_t)first << 16 | second)
                                   : decode_narrow(address, first);
    if (bit(footprint_of(&i).results, PC) || i.updated == PC) {
        i = UNDEFINED; /* the manual calls these unpredictable */
    }
    if (i.op >= OP_LOAD_WORD && i.op < OP_TABLE_BRANCH && i.n == PC) {
        i.n = ZERO;
        i.imm += literal_base(address);
    }
    i.footprint = footprint_of(&i);
    i.footprint.size = is_wide(first) ? 4 : 2;
    i.address_registers = set_of(i.n) | set_of(i.m);
    i.is_plain = is_wide(first) && i.op >= OP_AND && i.op <= OP_RSB && i.flags == FLAGS_NEVER &&
                 i.shift != RRX && i.d != SP && !bit(i.address_registers, PC);
    return i;
}

bool needs_m4(const instruction *i) {
    bool extends_and_adds =
        (i->op == OP_EXTRACT_SIGNED || i->op == OP_EXTRACT_UNSIGNED) && i->n != ZERO;
    return i->op >= FIRST_DSP || i->op == OP_LOAD_FLOAT || i->op == OP_STORE_FLOAT ||
           extends_and_adds;
}
