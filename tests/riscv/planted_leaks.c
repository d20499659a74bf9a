/* Each line with a comment that starts with "leak" must be reported, and no other line. */
#include "hal.h"
#include "keccak.h"
#include "ntt_unit.h"
#include "secrecy.h"

static volatile uint32_t table[256], out, kept;

/* Each load gives the compiler a value that it knows nothing about. */
NEVER_INLINE static void core(volatile uint32_t *secret) {
    if (*secret == 7) { /* leak: branch */
        out = 1;
    }
    out = table[*secret & 255];                       /* leak: address */
    table[*secret >> 24] = 0;                         /* leak: address */
    __asm__ volatile("" : : "r"(*secret / table[1])); /* leak: division */
    *secret = (uint32_t)((uint64_t)*secret * *secret >> 32);
    out = table[((volatile int8_t *)secret)[1] >> 12 & 1]; /* leak: address */

    *secret <<= 8;
    out = table[*secret & 255];
    uint32_t published = *secret >> 31;
    PUBLIC_VALUE(published, "it is a test");
    out = table[published];
    kept = *secret; /* leak: residue */
}

NEVER_INLINE static void keccak_unit(volatile uint32_t *secret) {
    keccak_state state = {.words[49] = *secret};
    keccak_permute(&state);
    out = table[state.words[0] & 255]; /* leak: address */
    for (unsigned i = 0; i < 50; i++) {
        ((volatile uint32_t *)state.words)[i] = 0;
    }
    keccak_permute(&state);
    out = table[state.words[0] & 255];
}

NEVER_INLINE static void ntt(volatile int32_t *secret) {
    ntt_unit_configure(2, 5, 0, 0);
    NTT_UNIT->work[0] = *secret;
    out = table[NTT_UNIT->work[1] & 255]; /* leak: address */
    NTT_UNIT->factor = *secret;           /* leak: branch */
    ntt_unit_run(NTT_CLEAR);
    out = table[NTT_UNIT->work[1] & 255];
    NTT_UNIT->add[0] = *secret; /* leak: residue */
}

int main(void) {
    uint32_t secret = 0x12345678;
    SECRET_BYTES(&secret, sizeof secret);
    hal_timer_start();
    core(&secret);
    keccak_unit(&secret);
    ntt((int32_t *)&secret);
    hal_timer_stop();
    return hal_read();
}
