/* A, sampled several entries at a time, and its rows as single sums of products. All is public but
 * the vector of key generation. */
#include "encode.h"
#include "fields_neon.h"
#include "matrix.h"
#include "shake_batch.h"

#define CANDIDATES (SHAKE128_RATE / 3)
/* The last four candidates are loaded with four bytes that they do not use. */
#define BLOCK_ROOM (SHAKE128_RATE + 4)

/* Writes all candidates of a block, the accepted ones first. Returns how many those are. */
static unsigned accept(coeff out[CANDIDATES], const uint8_t block[BLOCK_ROOM]) {
    int32x4_t largest = {0};
    UNROLL(14)
    for (unsigned n = 0; n < CANDIDATES; n += 4) {
        int32x4_t four = four_fields(vld1q_u8(block + 3 * n), 0, 24) & 0x7fffff;
        vst1q_s32(out + n, four);
        largest = vmaxq_s32(largest, four);
    }
    /* Only one block in 19 has a candidate to reject. */
    if (vmaxvq_s32(largest) < Q) {
        return CANDIDATES;
    }
    unsigned kept = 0;
    for (unsigned n = 0; n < CANDIDATES; n++) {
        out[kept] = out[n];
        kept += out[n] < Q;
    }
    return kept;
}

/* Adds a block to an entry that has `filled` coefficients, and returns how many it has then. */
static unsigned fill(poly *entry, unsigned filled, const uint8_t block[BLOCK_ROOM]) {
    if (N - filled >= CANDIDATES) {
        return filled + accept(entry->c + filled, block);
    }
    coeff last[CANDIDATES];
    const unsigned kept = accept(last, block), taken = kept < N - filled ? kept : N - filled;
    memcpy(entry->c + filled, last, taken * sizeof(coeff));
    return filled + taken;
}

/* `count` entries of A, row by row from the start of row i. `out` may span several arrays. */
static void sample_entries(void *out, const uint8_t rho[SEED_BYTES], unsigned i, unsigned count) {
    for (unsigned done = 0, size; done < count; done += size) {
        uint8_t blocks[SHAKE_BATCH][BLOCK_ROOM];
        uint16_t nonces[SHAKE_BATCH];
        unsigned filled[SHAKE_BATCH] = {0};
        shake_batch batch;

        size = shake_batch_size(count - done);
        for (unsigned s = 0; s < SHAKE_BATCH; s++) {
            nonces[s] = (uint16_t)((i + (done + s) / L) << 8 | (done + s) % L);
        }
        shake_batch_begin(&batch, size, SHAKE128_RATE, rho, SEED_BYTES, nonces);
        for (bool more = true; more;) {
            shake_batch_squeeze(&batch, (uint8_t *)blocks, sizeof blocks[0]);
            more = false;
            for (unsigned s = 0; s < size; s++) {
                poly *entry = (poly *)((uint8_t *)out + (done + s) * sizeof(poly));
                filled[s] = fill(entry, filled[s], blocks[s]);
                more |= filled[s] < N;
            }
        }
    }
}

void matrix_expand(matrix *a, const uint8_t rho[SEED_BYTES]) {
    sample_entries(a, rho, 0, K * L);
}

NEVER_INLINE void matrix_row_sampled(poly *out, const uint8_t rho[SEED_BYTES], unsigned i,
                                     const ntt_poly v[L]) {
    poly row[L];
    sample_entries(row, rho, i, L);
    ring_dot(out, row, v, L);
    ring_intt(out);
}

void matrix_row_public(poly *out, const uint8_t *pk, const matrix *a, unsigned i,
                       const ntt_poly v[L + 1]) {
    poly row[L + 1];
    if (a) {
        memcpy(row, a->entry[i], sizeof a->entry[i]);
    } else {
        sample_entries(row, pk, i, L);
    }
    decode_t1(&row[L], pk + PK_T1(i));
    ring_ntt((ntt_poly *)&row[L], &row[L]);
    ring_dot(out, row, v, L + 1);
    ring_intt(out);
}

void ring_dot_public(poly *out, const poly *a, const ntt_poly *b, unsigned count) {
    ring_dot(out, a, b, count);
}
