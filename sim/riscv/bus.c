#include "bus.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "fail.h"
#include "noise.h"
#include "serial.h"

/* The helper does in no time what the firmware needs around a measurement, where it would
 * otherwise take more cycles than the measurement itself. Its range is from START up to END. */
enum {
    UART = 0x10000000,
    TIMER = 0x10000004, /* a write clears the interrupt, and raises it that many cycles later */
    HELPER_START = 0x10000010,
    HELPER_END = 0x10000014,
    HELPER_FILL = 0x10000018,     /* a write fills the range with that word */
    HELPER_SKIP = 0x1000001c,     /* a write moves START past the words that equal it */
    HELPER_CRC = 0x10000020,      /* the running CRC-32 */
    HELPER_CRC_BYTE = 0x10000024, /* a write adds that byte to it */
    HELPER_CRC_RANGE = 0x10000028 /* a write adds the range to it */
};

bus_status bus;

static uint8_t code[CODE_BYTES], ram[RAM_BYTES];
static struct {
    uint32_t start, end, crc;
} helper;
static uint64_t noise, interrupt_at = UINT64_MAX;
static bool stalling;

static void refuse(const char *access, uint32_t address) {
    snprintf(bus.fault, sizeof bus.fault, "%s 0x%08" PRIx32, access, address);
}

/* NULL unless all of it is in RAM. */
static uint8_t *in_ram(uint32_t address, uint32_t length) {
    uint32_t offset = address - RAM_START;
    return offset <= RAM_BYTES && length <= RAM_BYTES - offset ? ram + offset : NULL;
}

static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

void bus_reset(const image *elf, uint64_t seed, bool stalls) {
    noise = seed;
    stalling = stalls;
    for (size_t i = 0; i < sizeof ram; i++) {
        ram[i] = (uint8_t)noise_next(&noise);
    }
    for (const segment *s = elf->segments; s != elf->segments + elf->segment_count; s++) {
        if (s->address > CODE_BYTES || s->size > CODE_BYTES - s->address) {
            fail(EXIT_USAGE, "%s: the segment at 0x%08" PRIx32 " is outside the code memory",
                 elf->path, s->address);
        }
        memcpy(code + s->address, s->bytes, s->size);
    }
}

uint32_t bus_peek(uint32_t address) {
    const uint8_t *word = address <= CODE_BYTES - 4 ? code + address : in_ram(address, 4);
    return word ? word_at(word) : 0;
}

uint32_t bus_next_cycle(void) {
    bool interrupt = ++bus.cycles >= interrupt_at;
    return (uint32_t)interrupt << 4 | (stalling ? noise_next(&noise) >> 28 : 0);
}

/* The core fetches ahead, so a stray fetch is no fault. It gets an illegal instruction. */
uint32_t bus_fetch(uint32_t address) {
    return address < CODE_BYTES ? bus_peek(address & ~3u) : 0;
}

uint32_t bus_read(uint32_t address) {
    if (address < CODE_BYTES || in_ram(address, 1)) {
        return bus_peek(address & ~3u);
    }
    switch (address) {
    case UART: bus.last_traffic = bus.cycles; return serial_receive();
    case HELPER_START: return helper.start;
    case HELPER_CRC: return helper.crc;
    default: refuse("read of unmapped address", address); return 0;
    }
}

static void add_to_crc(uint8_t byte) {
    helper.crc ^= byte;
    for (int bit = 0; bit < 8; bit++) {
        helper.crc = helper.crc >> 1 ^ (helper.crc & 1 ? 0xedb88320 : 0); /* IEEE 802.3 */
    }
}

static void run_helper(uint32_t job, uint32_t word) {
    uint32_t left = helper.end - helper.start;
    uint8_t *at = in_ram(helper.start, left);
    if (!at) {
        refuse("the helper's range leaves the RAM from", helper.start);
    } else if (job == HELPER_FILL) {
        for (; left >= 4; left -= 4, at += 4) {
            memcpy(at, &word, 4);
        }
    } else if (job == HELPER_SKIP) {
        for (; left >= 4 && word_at(at) == word; left -= 4, at += 4) {
            helper.start += 4;
        }
    } else {
        while (left--) {
            add_to_crc(*at++);
        }
    }
}

void bus_write(uint32_t address, uint32_t data, uint32_t bytes) {
    uint8_t *word = in_ram(address & ~3u, 4);
    if (word) {
        for (int i = 0; i < 4; i++) {
            word[i] = bytes >> i & 1 ? (uint8_t)(data >> 8 * i) : word[i];
        }
        return;
    }
    unsigned first = (unsigned)__builtin_ctz(bytes | 8),
             width = (unsigned)__builtin_popcount(bytes);
    if (conventions_set_guards(bus.conventions, (address & ~3u) + first, width,
                               data >> 8 * first)) {
        return;
    }
    switch (address) {
    case UART:
        bus.last_traffic = bus.cycles;
        serial_send((uint8_t)data);
        break;
    case TIMER: interrupt_at = bus.cycles + data; break;
    case HELPER_START: helper.start = data; break;
    case HELPER_END: helper.end = data; break;
    case HELPER_CRC: helper.crc = data; break;
    case HELPER_CRC_BYTE: add_to_crc((uint8_t)data); break;
    case HELPER_FILL:
    case HELPER_SKIP:
    case HELPER_CRC_RANGE: run_helper(address, data); break;
    default:
        refuse(address < CODE_BYTES ? "write to code at" : "write to unmapped address", address);
    }
}
