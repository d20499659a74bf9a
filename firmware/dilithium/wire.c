#include "wire.h"

#include "bytes.h"
#include "operation.h"
#include "reduce.h"
#include "secrecy.h"

void receive_poly(poly *p, const uint8_t in[POLY_BYTES]) {
    for (unsigned n = 0; n < N; n++, in += 3) {
        p->c[n] = (coeff)((int32_t)(int8_t)in[2] * 65536 + load16(in));
    }
}

void send_coefficients(const coeff *c, unsigned count) {
    uint8_t bytes[3 * RING_RUN];
    for (unsigned n = 0; n < count; n++) {
        store24(bytes + 3 * (n % RING_RUN), (uint32_t)lift(reduce(c[n])));
        if (n % RING_RUN == RING_RUN - 1) {
            PUBLIC_BYTES(bytes, sizeof bytes, "the host checks the result");
            output(CHANNEL_DATA, bytes, sizeof bytes);
        }
    }
}
