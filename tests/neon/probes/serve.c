/* Runs the ring's functions on raw words from the serial line, for test_neon_bounds.py.
 * A request is a letter (upper case for the _public function), a count, and that many pairs a, b.
 */
#include "bare.h"
#include "ring.h"

static poly a[L], out;
static ntt_poly b[L];

static void receive(poly *p) {
    for (unsigned n = 0; n < sizeof *p; n++) {
        ((uint8_t *)p)[n] = get_byte();
    }
}

static const poly *perform(uint8_t letter, unsigned count) {
    const int secret = letter >= 'a';
    switch (letter | ('a' - 'A')) {
    case 'n':
        (secret ? ring_ntt : ring_ntt_public)(b, a);
        return &b->p;
    case 'i':
        (secret ? ring_intt : ring_intt_public)(a);
        return a;
    case 'm':
        (secret ? ring_multiply : ring_multiply_public)(a->c, b, 0, N);
        return a;
    default:
        (secret ? ring_dot : ring_dot_public)(&out, a, b, count);
        return &out;
    }
}

int main(void) {
    for (;;) {
        const uint8_t letter = get_byte(), count = get_byte();
        for (unsigned j = 0; j < count; j++) {
            receive(&a[j]);
            receive(&b[j].p);
        }
        const poly *result = perform(letter, count);
        for (unsigned n = 0; n < sizeof *result; n++) {
            put_byte(((const uint8_t *)result)[n]);
        }
    }
}
