/* Polynomials on the line take three bytes a coefficient: signed on the way in, and in [0, q) on
 * the way out. */
#ifndef PQMCU_FIRMWARE_WIRE_H
#define PQMCU_FIRMWARE_WIRE_H

#include "ring.h"

#define POLY_BYTES (3 * N)

void receive_poly(poly *p, const uint8_t in[POLY_BYTES]);

/* In: |x| <= 2^30, and a multiple of RING_RUN for `count`. */
void send_coefficients(const coeff *c, unsigned count);

#endif
