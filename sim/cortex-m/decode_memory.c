/* The 32-bit encodings of loads and stores. */
#include "decode.h"

/* Applies the P, U and W bits to an access at the offset `magnitude`. */
static instruction indexed(instruction i, int32_t magnitude, bool before, bool up, bool update) {
    int32_t offset = up ? magnitude : -magnitude;
    i.imm = before ? (uint32_t)offset : 0;
    if (update && (i.n == i.d || i.n == i.a)) {
        return UNDEFINED;
    }
    return update ? with_update(i, offset) : i;
}

static instruction single(uint32_t w) {
    unsigned n = bits(w, 19, 16), d = bits(w, 15, 12), width = 1u << bits(w, 22, 21);
    bool load = bit(w, 20), is_signed = bit(w, 24);
    if (width == 8 || (is_signed && (!load || width == 4)) || (!load && (n == PC || d == PC))) {
        return UNDEFINED;
    }
    instruction i = make_access(load, width, is_signed, d, n, 0);
    if (n == PC || bit(w, 23)) {
        i = indexed(i, bits(w, 11, 0), true, bit(w, 23), false);
    } else if (bit(w, 11) && (bit(w, 10) || bit(w, 8))) {
        i = indexed(i, bits(w, 7, 0), bit(w, 10), bit(w, 9), bit(w, 8));
    } else if (bits(w, 11, 6) == 0 && bits(w, 3, 0) != PC) {
        i.m = bits(w, 3, 0);
        i.amount = bits(w, 5, 4);
    } else {
        return UNDEFINED;
    }
    bool unprivileged = n != PC && !bit(w, 23) && bits(w, 11, 8) == 0xe;
    if (unprivileged && d == PC) {
        return UNDEFINED;
    }
    bool preloads = i.op == OP_LOAD_NARROW && d == PC && i.updated == DISCARD;
    return preloads ? make_bare(OP_NOP, 0) : i;
}

static instruction dual(uint32_t w) {
    bool load = bit(w, 20);
    instruction i =
        make(load ? OP_LOAD_DUAL : OP_STORE_DUAL, bits(w, 15, 12), bits(w, 19, 16), ZERO);
    i.a = bits(w, 11, 8);
    if (load ? i.d == i.a : i.n == PC || i.d == PC || i.a == PC) {
        return UNDEFINED;
    }
    return indexed(i, 4 * bits(w, 7, 0), bit(w, 24), bit(w, 23), bit(w, 21));
}

static instruction exclusive(uint32_t w, unsigned width, unsigned status, unsigned offset) {
    bool load = bit(w, 20);
    instruction i = make_access(load, width, false, bits(w, 15, 12), bits(w, 19, 16), offset);
    i.op = load ? OP_LOAD_EXCLUSIVE : OP_STORE_EXCLUSIVE;
    i.a = load ? ZERO : status;
    bool clashes = status == SP || status == i.d || status == i.n;
    return i.n == PC || i.d == PC || i.d == SP || (load ? status != PC : clashes) ? UNDEFINED : i;
}

static instruction table_branch(uint32_t w) {
    instruction i = make(OP_TABLE_BRANCH, DISCARD, bits(w, 19, 16), bits(w, 3, 0));
    i.amount = bit(w, 4);
    i.width = 1 + i.amount;
    return i;
}

instruction decode_memory(uint32_t w) {
    if (bit(w, 28)) {
        return single(w);
    }
    if (!bit(w, 22)) {
        unsigned n = bits(w, 19, 16);
        if (bit(w, 24) == bit(w, 23) || (bit(w, 21) && bit(w, n))) {
            return UNDEFINED;
        }
        return make_multiple(bit(w, 20), n, bits(w, 15, 0), bit(w, 24), bit(w, 21));
    }
    if (bit(w, 24) || bit(w, 21)) {
        return dual(w);
    }
    if (!bit(w, 23)) {
        return exclusive(w, 4, bits(w, 11, 8), 4 * bits(w, 7, 0));
    }
    if ((w & 0x0010ffe0) == 0x0010f000) {
        return table_branch(w);
    }
    return (w & 0x0fe0) == 0x0f40 ? exclusive(w, 1 + bit(w, 4), bits(w, 3, 0), 0) : UNDEFINED;
}
