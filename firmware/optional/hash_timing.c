/* Counts the cycles of hashing where no simulator can. With HASHING=1 the linker sends every call
 * from the scheme to a function below through a wrapper. The build reads the TIME lines. */
#include "measure.h"
#include "shake.h"

static uint8_t depth;

static void enter(void) {
    if (measured.running && depth++ == 0) {
        measure_add(hal_timer_stop());
        hal_timer_start();
    }
}

static void leave(void) {
    if (measured.running && --depth == 0) {
        measured.hash_cycles += measure_add(hal_timer_stop());
        hal_timer_start();
    }
}

/* `name` arrives here with its prefix. */
#define TIME(name, parameters, ...)                                                                \
    __typeof__(name) PQMCU_JOIN(__real_, name), PQMCU_JOIN(__wrap_, name);                         \
    void PQMCU_JOIN(__wrap_, name) parameters {                                                    \
        enter();                                                                                   \
        PQMCU_JOIN(__real_, name)(__VA_ARGS__);                                                    \
        leave();                                                                                   \
    }

TIME(keccak_permute, (keccak_state * s), s)
TIME(keccak_xor_bytes, (keccak_state * s, size_t at, const uint8_t *in, size_t n), s, at, in, n)
TIME(keccak_extract_bytes, (const keccak_state *s, size_t at, uint8_t *to, size_t n), s, at, to, n)
TIME(shake_init, (shake * s, size_t rate), s, rate)
TIME(shake_absorb, (shake * s, const uint8_t *in, size_t n), s, in, n)
TIME(shake_finish_domain, (shake * s, uint8_t domain), s, domain)
TIME(shake_begin_stream, (shake * s, size_t rate, const uint8_t *in, size_t n, uint16_t nonce), s,
     rate, in, n, nonce)
TIME(shake_squeeze, (shake * s, uint8_t *out, size_t n), s, out, n)
TIME(shake256, (uint8_t *out, size_t m, const uint8_t *in, size_t n), out, m, in, n)

#if __has_include("keccak_avr.h")
#include "keccak_avr.h"
TIME(keccak_permute_public, (keccak_state * s), s)
#endif

#if __has_include("shake_batch.h")
#include "shake_batch.h"
TIME(shake_batch_begin,
     (shake_batch * b, unsigned n, unsigned rate, const uint8_t *seed, size_t length,
      const uint16_t nonces[SHAKE_BATCH]),
     b, n, rate, seed, length, nonces)
TIME(shake_batch_squeeze, (shake_batch * b, uint8_t *out, size_t stride), b, out, stride)
#endif
