/* The memories and devices around the core (docs/riscv.md). bench.sv calls the last four. */
#ifndef SIM_RISCV_BUS_H
#define SIM_RISCV_BUS_H

#include "conventions.h"

enum { CODE_START = 0, CODE_BYTES = 256 << 10, RAM_START = 0x20000000, RAM_BYTES = 160 << 10 };

typedef struct {
    uint64_t cycles, last_traffic;
    char fault[80];           /* empty until an access goes wrong */
    conventions *conventions; /* or NULL; it takes the writes to its map of guards */
} bus_status;

extern bus_status bus;

/* With `stalls`, both ports hold back grants and answers at random. */
void bus_reset(const image *elf, uint64_t seed, bool stalls);

/* The word at any address in RAM or code, with no effect. Zero elsewhere. */
uint32_t bus_peek(uint32_t address);

/* Returns the four holds of bench.sv, and above them the timer's interrupt. */
uint32_t bus_next_cycle(void);

uint32_t bus_fetch(uint32_t address);
uint32_t bus_read(uint32_t address);

/* `bytes` has a bit for each byte of the word that is written. */
void bus_write(uint32_t address, uint32_t data, uint32_t bytes);

#endif
