/* One function for each kind of leak, and some that only look like one. Each line that must be
 * found ends in a comment with the cores and the kind. */
#include "bare.h"
#include "secrecy.h"

#define CASE __attribute__((noipa)) static void

static uint32_t key[4] = {0x12345678, 3, 5, 7};
static volatile uint32_t sink, table[4];

// clang-format off
CASE branch(uint32_t x) { if (x & 1) { put_byte('b'); sink = 1; } } /* m3 m4: branch */
CASE zero_test(uint32_t x) { __asm__ volatile("cbz %0, 1f; nop; 1:" : : "l"(x)); } /* m3 m4: branch */
CASE conditional_load(uint32_t x) { __asm__ volatile("cmp %0, #1; it eq; ldreq %0, [sp]" : "+r"(x) : : "cc"); } /* m3 m4: branch */
CASE jump(uint32_t x) { __asm__ volatile("add pc, %0; nop" : : "r"(x & 0x80000000)); } /* m3 m4: branch */
CASE load(uint32_t x) { (void)table[x & 3]; } /* m3 m4: address */
CASE store(uint32_t x) { table[x & 3] = 0; } /* m3 m4: address */
CASE divide(uint32_t x) { __asm__ volatile("" : : "r"(x / sink)); } /* m3 m4: division */
CASE multiply(uint32_t x) { __asm__ volatile("" : : "r"((uint64_t)x * sink)); } /* m3: long multiply */
CASE by_constant(uint32_t x) { __asm__ volatile("" : : "r"(x % 3329)); } /* m3: long multiply */
CASE in_static(uint32_t x) { static volatile uint32_t kept; kept = x; } /* m3 m4: residue */
CASE on_stack(uint32_t x) { volatile uint32_t kept[200]; kept[0] = x; } /* m3 m4: residue */
CASE carried(uint32_t x) { __asm__ volatile("adds %0, %0; mov %0, #0; adc %0, #0" : "+r"(x) : : "cc"); (void)table[x]; } /* m3 m4: address */
CASE selected(uint32_t x) { __asm__ volatile("cmp %0, #1; ite eq; moveq %0, #0; movne %0, #1" : "+r"(x) : : "cc"); (void)table[x]; } /* m3 m4: address */
CASE one_byte(uint32_t x) { volatile union { uint32_t w; uint8_t b[4]; } u = {x << 24}; (void)table[u.b[0]];
    (void)table[u.b[3] & 3]; u.w = 0; } /* m3 m4: address */
CASE mark_bypassed(uint32_t *p) { if (sink == 99) { PUBLIC_BYTES(p, 4, "never reached"); }
    (void)table[*p & 3]; } /* m3 m4: address */

CASE masks(uint32_t x) { uint32_t y = x * 3329 ^ (0 - (x >> 31)); __asm__ volatile("" : : "r"(y)); }
CASE revealed_value(uint32_t x) { x &= 1; PUBLIC_VALUE(x, "planted"); if (x) { put_byte('v'); sink = 1; } }
CASE revealed_bytes(uint32_t *p) { if (sink == 99) { put_byte('r'); } PUBLIC_BYTES(p, 4, "planted"); (void)table[*p & 3]; }
CASE wiped(uint32_t x) { volatile uint32_t kept[100]; kept[0] = x; kept[0] = 0; }
// clang-format on

/* Removes what the cases leave by the way: saved registers, and where `store` went. */
CASE clean_up(void) {
    volatile uint32_t frames[32];
    for (unsigned i = 0; i < 32; i++) {
        frames[i] = 0;
        table[i % 4] = 0;
    }
}

/* Must not be linked for the sake of its mark. */
void unused(uint32_t *p) {
    PUBLIC_BYTES(p, 4, "unused");
}

int main(void) {
    sink = 7;
    SECRET_BYTES(key, sizeof key);
    hal_timer_start();
    void (*const cases[])(uint32_t) = {
        branch,         zero_test, conditional_load, jump,        load,
        store,          divide,    multiply,         by_constant, in_static,
        on_stack,       carried,   selected,         one_byte,    masks,
        revealed_value, wiped};
    for (unsigned i = 0; i < sizeof cases / sizeof *cases; i++) {
        cases[i](key[0]);
    }
    mark_bypassed(&key[1]);
    revealed_bytes(&key[2]);
    clean_up();
    hal_timer_stop();
    (void)table[key[3] & 3]; /* outside the timer, the firmware may do as it likes */
    return 0;
}
