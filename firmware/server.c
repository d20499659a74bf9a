/* The command server (docs/protocol.md). The host reserves an arena, lays out in it just the
 * buffers that one call needs, calls, and reads back. The arena is on the stack, so all RAM that it
 * leaves is the call's, and an overflow runs away from the buffers and into the platform's stack
 * limit. */
#include <string.h>

#include "entropy.h"
#include "frame.h"
#include "operation.h"
#include "secrecy.h"

#define PROTOCOL_VERSION 1
#define GUARD_BYTE 0xa7
#define NO_BUFFER 0xffffffffUL
#define CALL_SENDS_STACK 1
#define CALL_USES_GENERATOR 2

/* More than the server's own frames take below the arena. */
#define SERVER_STACK (96 * sizeof(void *))

/* These follow the values of enum frame_verdict. */
enum refusal { REFUSED_KIND = FRAME_MALFORMED + 1, REFUSED_RANGE, REFUSED_OPERATION };

extern const uint32_t image_identity;

static struct {
    uint8_t *bytes;
    size_t length;
    size_t capacity;
} arena;

static uint32_t output_bytes;

static void refuse(uint8_t reason) {
    frame_begin(FRAME_REFUSED, 1);
    frame_put_u8(reason);
    frame_end();
}

static void send_empty(enum frame_kind kind) {
    frame_begin(kind, 0);
    frame_end();
}

/* Ends a request. Unless it is intact and has no `objection`, it is refused. */
static bool accept(uint8_t objection) {
    uint8_t reason = frame_accept();
    if (objection != 0 && (reason == FRAME_GOOD || reason == FRAME_MALFORMED)) {
        reason = objection;
    }
    if (reason != FRAME_GOOD) {
        refuse(reason);
    }
    return reason == FRAME_GOOD;
}

static bool in_arena(uint32_t offset, uint32_t length) {
    return offset <= arena.length && length <= arena.length - offset;
}

/* All the tables as one list. NULL past its end. */
static const IN_FLASH operation *operation_at(unsigned index) {
    const IN_FLASH operation *tables[] = {api_operations, kernel_operations, check_operations,
                                          variant_operations};
    for (size_t t = 0; t < sizeof tables / sizeof tables[0]; t++) {
        for (const IN_FLASH operation *entry = tables[t]; entry->run != NULL; entry++) {
            if (index-- == 0) {
                return entry;
            }
        }
    }
    return 0; /* not NULL, which on the AVR points into RAM */
}

static void serve_identify(void) {
    if (!accept(0)) {
        return;
    }
    unsigned count = 0;
    while (operation_at(count)) {
        count++;
    }
    frame_begin(FRAME_DONE, 1 + 2 * 4 + count * OPERATION_NAME_BYTES);
    frame_put_u8(PROTOCOL_VERSION);
    frame_put_u32(image_identity);
    frame_put_u32(arena.capacity);
    for (unsigned i = 0; i < count; i++) {
        const IN_FLASH operation *entry = operation_at(i);
        for (unsigned n = 0; n < OPERATION_NAME_BYTES; n++) {
            frame_put_u8((uint8_t)entry->name[n]);
        }
    }
    frame_end();
}

/* The bytes land before their checksum is known. After a refusal the host starts afresh. */
static void serve_write(void) {
    uint32_t offset = frame_take_u32();
    bool fits = in_arena(offset, frame_remaining());
    if (fits) {
        frame_take(arena.bytes + offset, frame_remaining());
    }
    if (accept(fits ? 0 : REFUSED_RANGE)) {
        send_empty(FRAME_DONE);
    }
}

static void serve_read(void) {
    uint32_t offset = frame_take_u32();
    uint32_t length = frame_take_u32();
    if (accept(in_arena(offset, length) && length <= FRAME_MAX_PAYLOAD ? 0 : REFUSED_RANGE)) {
        frame_begin(FRAME_DONE, length);
        frame_put(arena.bytes + offset, length);
        frame_end();
    }
}

static void serve_checksum(void) {
    if (accept(0)) {
        uint32_t checksum = frame_checksum(arena.bytes, arena.length);
        frame_begin(FRAME_DONE, 4);
        frame_put_u32(checksum);
        frame_end();
    }
}

REPLACEABLE uint32_t hal_part_number(void) {
    return 0;
}

/* Has a frame of its own, so that no call is left with less RAM. */
static NEVER_INLINE void serve_examine(void) {
    uint32_t turns = frame_take_u32();
    if (accept(turns <= UINT16_MAX ? 0 : REFUSED_RANGE)) {
        uint64_t count = measure_loop((uint16_t)turns);
        frame_begin(FRAME_DONE, 4 + 8);
        frame_put_u32(hal_part_number());
        frame_put_u64(count);
        frame_end();
    }
}

void output(enum channel channel, const void *bytes, size_t length) {
    const uint8_t *next = bytes;
    output_bytes += length;
    while (length > 0) {
        size_t piece = length < FRAME_MAX_PAYLOAD ? length : FRAME_MAX_PAYLOAD - 1;
        frame_begin(FRAME_OUTPUT, 1 + piece);
        frame_put_u8(channel);
        frame_put(next, piece);
        frame_end();
        next += piece;
        length -= piece;
    }
}

/* A length may claim more than the arena holds: that is how a test passes an absurd one. All ones
 * is the largest on any platform. */
static bool take_argument(argument *a) {
    uint32_t offset = frame_take_u32();
    uint32_t length = frame_take_u32();
    a->length = length == UINT32_MAX ? SIZE_MAX : length;
    a->bytes = in_arena(offset, 0) ? arena.bytes + offset : NULL;
    return a->bytes != NULL || offset == NO_BUFFER;
}

static size_t length_in_arena(const argument *a) {
    size_t room = a->bytes == NULL ? 0 : arena.length - (size_t)(a->bytes - arena.bytes);
    return a->length < room ? a->length : room;
}

/* Below a gap, the stack that a call leaves behind survives the frames that send it. */
static NEVER_INLINE int run_below_gap(const IN_FLASH operation *entry, call *c) {
    volatile uint8_t gap[SERVER_STACK];
    gap[0] = 0;
    return entry->run(c) + gap[0];
}

static int run(const IN_FLASH operation *entry, call *c, const argument *random, uint8_t flags) {
    hal_fence(arena.bytes, arena.length);
    hal_unfence(random->bytes, length_in_arena(random));
    for (unsigned i = 0; i < MAX_ARGUMENTS; i++) {
        hal_unfence(c->arg[i].bytes, length_in_arena(&c->arg[i]));
    }
    entropy_supply(random->bytes, length_in_arena(random), flags & CALL_USES_GENERATOR);
    measure_reset();
    output_bytes = 0;

    int status = flags & CALL_SENDS_STACK ? run_below_gap(entry, c) : entry->run(c);

    hal_unfence(arena.bytes, arena.length);
    PUBLIC_BYTES(arena.bytes, arena.length, "the call is over, and the host checks its results");
    if (flags & CALL_SENDS_STACK && measured.stack > 0) {
        PUBLIC_BYTES(measured.top - measured.stack, measured.stack, "the host looks for secrets");
        output(CHANNEL_STACK, measured.top - measured.stack, measured.stack);
    }
    return status;
}

static void serve_call(void) {
    uint8_t head[2];
    argument random;
    call c = {.length = SIZE_MAX};

    frame_take(head, sizeof head);
    bool in_range = take_argument(&random);
    for (unsigned i = 0; i < MAX_ARGUMENTS && frame_remaining() > 0; i++) {
        in_range &= take_argument(&c.arg[i]);
    }
    const IN_FLASH operation *entry = operation_at(head[0]);
    if (!accept(!entry ? REFUSED_OPERATION : in_range ? 0 : REFUSED_RANGE)) {
        return;
    }
    int32_t status = run(entry, &c, &random, head[1]);

    frame_begin(FRAME_DONE, 3 * 4 + 2 * 8 + 4 * 4);
    frame_put_u32(image_identity);
    frame_put_u32((uint32_t)status);
    frame_put_u32(c.length == SIZE_MAX ? NO_BUFFER : (uint32_t)c.length);
    frame_put_u64(measured.cycles);
    frame_put_u64(measured.hash_cycles);
    frame_put_u32(measured.stack);
    frame_put_u32(measured.stack ? (uintptr_t)measured.top - (uintptr_t)hal_stack_limit() : 0);
    frame_put_u32(entropy_remaining());
    frame_put_u32(output_bytes);
    frame_end();
}

/* Serves requests with an arena of this length, until one asks for another, which is returned.
 * The greeting goes out only once the arena is ready, since nobody reads the line until then. */
static NEVER_INLINE size_t serve(size_t length, enum frame_kind greeting) {
    uint64_t words[length / sizeof(uint64_t) + 1];
    arena.bytes = memset(words, GUARD_BYTE, length);
    arena.length = length;
    send_empty(greeting);

    for (;;) {
        switch (frame_receive()) {
        case FRAME_IDENTIFY:
            serve_identify();
            break;
        case FRAME_RESERVE: {
            uint32_t wanted = frame_take_u32();
            if (accept(wanted <= arena.capacity ? 0 : REFUSED_RANGE)) {
                return wanted;
            }
            break;
        }
        case FRAME_WRITE:
            serve_write();
            break;
        case FRAME_CALL:
            serve_call();
            break;
        case FRAME_READ:
            serve_read();
            break;
        case FRAME_CHECKSUM:
            serve_checksum();
            break;
        case FRAME_EXAMINE:
            serve_examine();
            break;
        default:
            accept(REFUSED_KIND);
        }
    }
}

void hal_report_fault(enum hal_fault fault, uint32_t pc, uint32_t status_register) {
    frame_begin(FRAME_FAULT, 1 + 2 * 4);
    frame_put_u8(fault);
    frame_put_u32(pc);
    frame_put_u32(status_register);
    frame_end();
    frame_flush();
}

int main(void) {
    hal_setup();
    measure_calibrate();
    arena.capacity = (uintptr_t)hal_stack_pointer() - (uintptr_t)hal_stack_limit() - SERVER_STACK;
    for (size_t length = serve(0, FRAME_STARTED);;) {
        length = serve(length, FRAME_DONE);
    }
}
