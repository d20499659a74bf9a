/* Seeded noise, for RAM at reset and for random-number peripherals. */
#ifndef SIM_NOISE_H
#define SIM_NOISE_H

#include <stdint.h>

/* The high half of Knuth's MMIX linear congruential generator. */
static inline uint32_t noise_next(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 32);
}

#endif
