#include "conventions.h"

#include <inttypes.h>

#include "fail.h"
#include "json.h"

/* With -fsanitize=kernel-address, GCC keeps a byte at GUARD_MAP + address / 8 for each granule of a
 * frame: 0 if all of it may be used, 1 to 7 if so many bytes may, and more if it is a guard. */
enum { GUARD_MAP = 0x60000000, GRANULE = 8, GUARD_OF_FRAME_START = 0xf1 };

/* What has been written of an instruction. The lower bits stand for the kept registers. */
enum {
    SAID_ENTRY = 1 << ABI_MOST_KEPT,
    SAID_BELOW = SAID_ENTRY * 2,
    SAID_OVERRUN = SAID_BELOW * 2
};

conventions *conventions_new(const char *path, const image *elf, const abi *rules, const void *core,
                             uint32_t stack_limit) {
    conventions *k = allocate(1, sizeof(conventions));
    k->abi = rules;
    k->core = core;
    k->elf = elf;
    k->stack_limit = stack_limit;
    k->file = json_append_to(path);
    return k;
}

/* Those of `findings` that are new at `pc`. Instructions are two bytes apart, and a set has four.
 */
static uint32_t news(conventions *k, uint32_t pc, uint32_t findings) {
    uint32_t known = findings ? shadow_read(&k->reported, 2 * pc, 4) : 0;
    if (findings & ~known) {
        shadow_write(&k->reported, 2 * pc, 4, known | findings);
    }
    return findings & ~known;
}

static void begin(conventions *k, const char *kind, uint32_t pc) {
    fprintf(k->file, "{\"kind\":\"%s\",\"pc\":%" PRIu32, kind, pc);
}

static void number(conventions *k, const char *name, uint32_t value) {
    fprintf(k->file, ",\"%s\":%" PRIu32, name, value);
}

static void end(conventions *k) {
    fputc('}', k->file);
    json_end_line(k->file);
}

static void report_register(conventions *k, const char *kind, uint32_t pc, const open_call *call,
                            unsigned which, uint32_t value) {
    begin(k, kind, pc);
    number(k, "call", call->call);
    number(k, "target", call->target);
    fprintf(k->file, ",\"register\":\"%s\"", k->abi->names[which]);
    number(k, "was", call->values[which]);
    number(k, "is", value);
    end(k);
}

/* Some calls never return, such as the far branches of Armv6-M. Each lasts until its caller
 * returns or makes it again. */
void conventions_call(conventions *k, uint32_t pc, uint32_t target, uint32_t return_address,
                      unsigned pushed) {
    open_call call = {pc, target, return_address, {0}};
    k->abi->read(k->core, call.values);
    call.values[0] += pushed;
    for (unsigned n = k->depth; n > 0 && k->calls[n - 1].values[0] <= call.values[0]; n--) {
        k->depth = k->calls[n - 1].call == pc ? n - 1 : k->depth;
    }
    if (k->depth < CONVENTIONS_MAX_DEPTH) {
        k->calls[k->depth++] = call;
    }
    uint32_t value = call.values[k->abi->on_entry];
    if (value & k->abi->zero_bits && news(k, pc, SAID_ENTRY)) {
        report_register(k, "entry", pc, &call, k->abi->on_entry, value);
    }
}

static bool stays_in_function(const conventions *k, const open_call *call) {
    const function *callee = image_function_at(k->elf, call->target);
    return call->target != callee->start && callee == image_function_at(k->elf, call->call);
}

void conventions_jump(conventions *k, uint32_t pc, uint32_t target) {
    unsigned depth = k->depth;
    while (depth > 0 && k->calls[depth - 1].return_address != target) {
        depth--;
    }
    if (depth == 0) {
        return;
    }
    k->depth = depth - 1;
    const open_call *call = &k->calls[k->depth];
    uint32_t values[ABI_MOST_KEPT], changed = 0;
    k->abi->read(k->core, values);
    for (unsigned n = 0; n < k->abi->kept; n++) {
        changed |= (uint32_t)(values[n] != call->values[n]) << n;
    }
    changed = news(k, call->call, changed);
    for (; changed && !stays_in_function(k, call); changed &= changed - 1) {
        unsigned n = (unsigned)__builtin_ctz(changed);
        report_register(k, "return", pc, call, n, values[n]);
    }
}

void conventions_below(conventions *k, uint32_t pc, uint32_t address, uint32_t sp, bool storing) {
    k->last_below = pc; /* painting the stack is a long loop of these */
    if (news(k, pc, SAID_BELOW)) {
        begin(k, storing ? "write" : "read", pc);
        number(k, "address", address);
        number(k, "sp", sp);
        end(k);
    }
}

static uint32_t guard_of(const conventions *k, uint32_t address) {
    return shadow_read(&k->guards, address / GRANULE, 1);
}

static bool is_guard(const conventions *k, uint32_t address) {
    uint32_t guard = guard_of(k, address);
    return guard >= GRANULE || (guard && address % GRANULE >= guard);
}

/* A guard comes after a buffer, unless it is the first of its frame. */
static void report_overrun(conventions *k, uint32_t pc, uint32_t address) {
    uint32_t past = address;
    begin(k, "overrun", pc);
    number(k, "address", address);
    if (guard_of(k, address) != GUARD_OF_FRAME_START) {
        while (is_guard(k, past - 1)) {
            past--;
        }
        uint32_t start = past;
        while (start > k->stack_limit && !is_guard(k, start - 1)) {
            start--;
        }
        number(k, "buffer", start);
        number(k, "bytes", past - start);
    }
    end(k);
}

void conventions_store(conventions *k, uint32_t pc, uint32_t address, unsigned bytes) {
    for (; bytes > 0; bytes--, address++) {
        if (is_guard(k, address) && news(k, pc, SAID_OVERRUN)) {
            report_overrun(k, pc, address);
        }
    }
}

bool conventions_set_guards(conventions *k, uint32_t address, unsigned width, uint32_t value) {
    if (!k || address - GUARD_MAP > UINT32_MAX / GRANULE) {
        return false;
    }
    k->guarded = true;
    shadow_write(&k->guards, address - GUARD_MAP, width, value);
    return true;
}
