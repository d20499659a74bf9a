#include "frame.h"

#include "compiler.h"
#include "hal.h"

/* The byte stuffing of SLIP (RFC 1055). */
#define END 0xc0
#define ESCAPE 0xdb
#define ESCAPED_END 0xdc
#define ESCAPED_ESCAPE 0xdd

#define CRC_START 0xffffffffUL
#define CRC_POLYNOMIAL 0xedb88320UL /* of IEEE 802.3, bits reversed */

static struct {
    uint32_t crc;
    uint16_t number;
    uint16_t remaining;
    uint8_t verdict;
    bool ended;
} request;

static uint32_t reply_crc;

REPLACEABLE uint32_t hal_crc_byte(uint32_t crc, uint8_t byte) {
    crc ^= byte;
    for (uint8_t bit = 0; bit < 8; bit++) {
        crc = (crc >> 1) ^ (CRC_POLYNOMIAL & -(crc & 1));
    }
    return crc;
}

REPLACEABLE uint32_t hal_crc_bytes(uint32_t crc, const uint8_t *bytes, size_t length) {
    while (length--) {
        crc = hal_crc_byte(crc, *bytes++);
    }
    return crc;
}

uint32_t frame_checksum(const uint8_t *bytes, size_t length) {
    return ~hal_crc_bytes(CRC_START, bytes, length);
}

/* The first fault found is reported, but only an intact frame can be called malformed. */
static void spoil(enum frame_verdict verdict) {
    if (request.verdict == FRAME_GOOD || request.verdict == FRAME_MALFORMED) {
        request.verdict = verdict;
    }
}

static uint8_t decode(uint8_t byte) {
    if (byte == ESCAPE) {
        byte = hal_read();
        if (byte != ESCAPED_END && byte != ESCAPED_ESCAPE) {
            spoil(FRAME_DAMAGED);
        }
        request.ended = byte == END;
        byte = byte == ESCAPED_END ? END : ESCAPE;
    } else if (byte == END) {
        spoil(FRAME_DAMAGED);
        request.ended = true;
    }
    request.crc = hal_crc_byte(request.crc, byte);
    return byte;
}

/* Past the end of a frame that was cut short, this gives zeros and leaves the line alone. */
static uint8_t next(void) {
    return request.ended ? 0 : decode(hal_read());
}

static uint16_t next_u16(void) {
    uint16_t low = next();
    return (uint16_t)(low | (uint16_t)next() << 8);
}

uint8_t frame_receive(void) {
    uint8_t first;
    do {
        first = hal_read();
    } while (first == END);

    request.crc = CRC_START;
    request.verdict = FRAME_GOOD;
    request.ended = false;
    uint8_t kind = decode(first);
    request.number = next_u16();
    request.remaining = next_u16();
    if (request.remaining > FRAME_MAX_PAYLOAD) {
        spoil(FRAME_TOO_LONG);
        request.remaining = 0;
    }
    return kind;
}

size_t frame_remaining(void) {
    return request.remaining;
}

void frame_take(uint8_t *bytes, size_t length) {
    while (length--) {
        if (request.remaining == 0) {
            spoil(FRAME_MALFORMED);
            *bytes++ = 0;
        } else {
            request.remaining--;
            *bytes++ = next();
        }
    }
}

uint32_t frame_take_u32(void) {
    uint8_t bytes[4];
    frame_take(bytes, sizeof bytes);
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

enum frame_verdict frame_accept(void) {
    bool all_taken = request.remaining == 0;
    for (; request.remaining > 0; request.remaining--) {
        next();
    }
    uint32_t expected = ~request.crc;
    uint32_t found = next_u16();
    found |= (uint32_t)next_u16() << 16;
    if (found != expected) {
        spoil(FRAME_DAMAGED);
    }
    /* Nobody reads the line while a reply is sent, so the host must have finished by then. */
    while (!request.ended && hal_read() != END) {
        spoil(FRAME_DAMAGED);
    }
    if (!all_taken) {
        spoil(FRAME_MALFORMED);
    }
    return (enum frame_verdict)request.verdict;
}

void frame_put_u8(uint8_t value) {
    reply_crc = hal_crc_byte(reply_crc, value);
    if (value == END || value == ESCAPE) {
        hal_write(ESCAPE);
        value = value == END ? ESCAPED_END : ESCAPED_ESCAPE;
    }
    hal_write(value);
}

void frame_put(const uint8_t *bytes, size_t length) {
    while (length--) {
        frame_put_u8(*bytes++);
    }
}

static void put_u16(uint16_t value) {
    frame_put_u8((uint8_t)value);
    frame_put_u8((uint8_t)(value >> 8));
}

void frame_put_u32(uint32_t value) {
    put_u16((uint16_t)value);
    put_u16((uint16_t)(value >> 16));
}

void frame_put_u64(uint64_t value) {
    frame_put_u32((uint32_t)value);
    frame_put_u32((uint32_t)(value >> 32));
}

void frame_begin(enum frame_kind kind, size_t length) {
    hal_write(END);
    reply_crc = CRC_START;
    frame_put_u8(kind);
    put_u16(request.number);
    put_u16((uint16_t)length);
}

void frame_end(void) {
    frame_put_u32(~reply_crc);
    hal_write(END);
}

/* A UART holds two bytes: the one on the wire and the next. */
void frame_flush(void) {
    hal_write(END);
    hal_write(END);
}
