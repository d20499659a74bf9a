/* The kernels. Polynomials come and go packed at 13 bits, so results are equal across variants. */
#include "keccak_kernel.h"
#include "packing.h"

/* a, s -> A s, as encryption computes it. So that it fits a small RAM, A is given by its first row,
 * and each row is the one above it rotated. */
static int run_matvec(call *c) {
    secret_factor s[L];
    product_sum sum;
    poly p;
    uint8_t packed[Q_BYTES];

    SECRET_BYTES(c->arg[1].bytes, L * Q_BYTES);
    for (unsigned j = 0; j < L; j++) {
        unpack_q(&p, c->arg[1].bytes + j * Q_BYTES);
        MEASURE(product_prepare(&s[j], &p));
    }
    for (unsigned i = 0; i < L; i++) {
        for (unsigned j = 0; j < L; j++) {
            unpack_q(&p, c->arg[0].bytes + (i + j) % L * Q_BYTES);
            MEASURE(product_add(&sum, &p, &s[j], j == 0));
        }
        MEASURE(product_finish(&p, &sum));
        pack_q(packed, &p);
        PUBLIC_BYTES(packed, sizeof packed, "the host checks the result");
        output(CHANNEL_DATA, packed, sizeof packed);
    }
    return 0;
}

const IN_FLASH operation kernel_operations[] = {
    {"keccak", run_keccak},
    {"matvec", run_matvec},
    END_OF_OPERATIONS,
};
