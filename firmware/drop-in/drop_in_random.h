/* Where a drop-in's random bytes come from. */
#ifndef PQMCU_DROP_IN_RANDOM_H
#define PQMCU_DROP_IN_RANDOM_H

#include <stdint.h>

/* Comes before each call. Given the key and counter of NIST's generator for known answers, 48
 * bytes, the call draws from that and updates them. Given NULL, it draws the host's bytes, and
 * after them a fixed stream that has no end. */
void drop_in_random_start(uint8_t *nist_state);

#endif
