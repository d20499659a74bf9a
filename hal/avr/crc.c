/* CRC-32 by table: bit by bit, it would take longer than much of what it protects. */
#include <avr/pgmspace.h>

#include "hal.h"

/* A step is linear in its byte. Each constant is eight steps of the division on a single bit. */
#define TERM(byte, bit, remainder) ((byte) & 1 << (bit) ? remainder : 0)
#define ONE(b)                                                                                     \
    (TERM(b, 0, 0x77073096) ^ TERM(b, 1, 0xee0e612c) ^ TERM(b, 2, 0x076dc419) ^                    \
     TERM(b, 3, 0x0edb8832) ^ TERM(b, 4, 0x1db71064) ^ TERM(b, 5, 0x3b6e20c8) ^                    \
     TERM(b, 6, 0x76dc4190) ^ TERM(b, 7, 0xedb88320))
#define FOUR(b) ONE(b), ONE(b + 1), ONE(b + 2), ONE(b + 3)
#define SIXTEEN(b) FOUR(b), FOUR(b + 4), FOUR(b + 8), FOUR(b + 12)
#define SIXTY_FOUR(b) SIXTEEN(b), SIXTEEN(b + 16), SIXTEEN(b + 32), SIXTEEN(b + 48)

static const uint32_t table[256] PROGMEM = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128),
                                            SIXTY_FOUR(192)};

uint32_t hal_crc_byte(uint32_t crc, uint8_t byte) {
    return crc >> 8 ^ pgm_read_dword(&table[(uint8_t)(crc ^ byte)]);
}
