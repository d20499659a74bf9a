/* The kernels, through the seams of the core. mupq/families/ml_kem/kernels.py is the other end.
 *
 * A polynomial comes and goes as it lies in memory, and the host reduces it. A kernel need only
 * take what its own ring gives, so the steps before it run too, with the timer stopped. */
#include <string.h>

#include "api_operation.h"
#include "encode.h"
#include "hash.h"
#include "keccak_kernel.h"
#include "sample.h"
#include "vector.h"

static int send(const void *bytes, size_t length) {
    PUBLIC_BYTES(bytes, length, "the host checks the result");
    output(CHANNEL_DATA, bytes, length);
    return 0;
}

static int send_poly(const poly *p) {
    return send(p, sizeof *p);
}

/* seed, nonce */
static int run_noise(call *c) {
    shake prf;
    poly p;
    MEASURE((prf_begin(&prf, BYTES(0), c->arg[1].length), sample_noise(&p, &prf)));
    return send_poly(&p);
}

/* rho, i, j */
static int run_uniform(call *c) {
    shake xof;
    coeff entry[N + SAMPLE_GROUP];
    MEASURE((xof_begin(&xof, BYTES(0), c->arg[1].length, c->arg[2].length, false),
             sample_uniform(entry, N, &xof)));
    return send(entry, N * sizeof(coeff));
}

static int run_decode(call *c) {
    poly p;
    MEASURE(decode_key(p.c, BYTES(0), N));
    return send_poly(&p);
}

static int run_decompress(call *c) {
    poly p;
    MEASURE(decompress_u(&p, BYTES(0)));
    return send_poly(&p);
}

/* The length is the bound that the ring promises. */
static int run_ntt(call *c) {
    poly p;
    memcpy(&p, BYTES(0), sizeof p);
    MEASURE(ring_ntt(&p));
    c->length = RING_NTT_BOUND;
    return send_poly(&p);
}

/* The kernels that start with a product take: a key or rho; a vector; whether that is still to be
 * transformed; and then what each names. */

static void copy_entry(poly *out, const uint8_t *source, unsigned j) {
    const call *c = (const call *)source;
    memcpy(out, BYTES(1) + j * sizeof *out, sizeof *out);
    if (c->arg[2].length) {
        ring_ntt(out);
    }
}

static void copy_entry_untimed(poly *out, const uint8_t *source, unsigned j) {
    UNMEASURED(copy_entry(out, source, j));
}

NEVER_INLINE static void add_product(poly *sum, const call *c) {
    vector v;
    vector_open(&v, copy_entry, (const uint8_t *)c);
    vector_times_key(sum, &v, BYTES(0));
}

/* These two include the preparation of the vector, which a flow may put off. */

static int run_dot(call *c) {
    poly sum = {0};
    vector v;
    MEASURE((vector_open(&v, copy_entry_untimed, (const uint8_t *)c),
             vector_times_key(&sum, &v, BYTES(0))));
    return send_poly(&sum);
}

/* i, whether of the transpose */
static int run_row(call *c) {
    poly sum = {0};
    vector v;
    MEASURE((vector_open(&v, copy_entry_untimed, (const uint8_t *)c),
             vector_times_matrix(&sum, &v, BYTES(0), c->arg[3].length, c->arg[4].length)));
    return send_poly(&sum);
}

/* the noise whose transform starts the sum */
static int run_encode(call *c) {
    poly sum;
    memcpy(&sum, BYTES(3), sizeof sum);
    ring_ntt(&sum);
    add_product(&sum, c);
    MEASURE(encode_key((uint8_t *)&sum, &sum));
    return send(&sum, KEY_BYTES);
}

static int run_intt(call *c) {
    poly sum = {0};
    add_product(&sum, c);
    MEASURE(ring_intt(&sum));
    c->length = RING_INTT_BOUND;
    return send_poly(&sum);
}

static void plain_product(poly *sum, const call *c) {
    memset(sum, 0, sizeof *sum);
    add_product(sum, c);
    ring_intt(sum);
}

static void add_noise(poly *sum, shake *prf, const call *c) {
    prf_begin(prf, BYTES(3), K);
    sample_noise_add(sum, prf);
}

/* the seed of the noise */
static int run_noise_add(call *c) {
    shake prf;
    poly sum;
    plain_product(&sum, c);
    MEASURE(add_noise(&sum, &prf, c));
    return send_poly(&sum);
}

/* the same */
static int run_compress_u(call *c) {
    shake prf;
    poly sum;
    plain_product(&sum, c);
    add_noise(&sum, &prf, c);
    MEASURE(compress_u((uint8_t *)&sum, &sum));
    return send(&sum, U_BYTES);
}

/* the same, and the message */
static int run_compress_v(call *c) {
    shake prf;
    poly sum;
    plain_product(&sum, c);
    add_noise(&sum, &prf, c);
    MEASURE((add_message(&sum, BYTES(4)), compress_v((uint8_t *)&sum, &sum)));
    return send(&sum, V_BYTES);
}

/* v */
static int run_message(call *c) {
    poly sum;
    plain_product(&sum, c);
    MEASURE((subtract_v(&sum, BYTES(3)), compress_message((uint8_t *)&sum, &sum)));
    return send(&sum, SEED_BYTES);
}

/* The last two send one byte: whether they found anything. */

static int run_modulus(call *c) {
    uint8_t found;
    MEASURE(found = key_excess(BYTES(0)) != 0);
    return send(&found, 1);
}

static int run_compare(call *c) {
    uint8_t found;
    MEASURE(found = ciphertext_difference(BYTES(0), BYTES(1), U_BYTES) != 0);
    return send(&found, 1);
}

/* Each comes after those that feed it, so the first that fails is the wrong one. */
const IN_FLASH operation kernel_operations[] = {
    ENTRY(keccak),
    ENTRY(noise),
    ENTRY(uniform),
    ENTRY(decode),
    ENTRY(decompress),
    ENTRY(ntt),
    ENTRY(dot),
    ENTRY(row),
    ENTRY(encode),
    ENTRY(intt),
    {"noise-add", run_noise_add},
    {"compress-u", run_compress_u},
    {"compress-v", run_compress_v},
    ENTRY(message),
    ENTRY(modulus),
    ENTRY(compare),
    END_OF_OPERATIONS,
};
