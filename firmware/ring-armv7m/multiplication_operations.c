/* Times the routines of multiplications.S: x, w, round(w 2^32 / q) -> the result in 8 bytes. */
#include <string.h>

#include "operation.h"

typedef int64_t routine(int32_t x, const int32_t twiddle[2]);

routine modular_multiplication, modular_surroundings, long_multiplication, long_surroundings;

/* One body times both routines, so that their difference is the multiplication and nothing else. */
static NEVER_INLINE int64_t timed(routine *volatile multiply, const int32_t operands[3]) {
    int64_t result;
    measure_reset();
    MEASURE(result = multiply(operands[0], operands + 1));
    return result;
}

static int alone(const call *c, routine *multiply, routine *surroundings) {
    int32_t operands[3];
    memcpy(operands, c->arg[0].bytes, sizeof operands);
    timed(surroundings, operands);
    const uint64_t overhead = measured.cycles;
    const int64_t result = timed(multiply, operands);
    measured.cycles -= overhead;
    output(CHANNEL_DATA, &result, sizeof result);
    return 0;
}

static int run_modular(call *c) {
    return alone(c, modular_multiplication, modular_surroundings);
}

static int run_long(call *c) {
    return alone(c, long_multiplication, long_surroundings);
}

const operation variant_operations[] = {
    {"multiply-modular", run_modular},
    {"multiply-long", run_long},
    END_OF_OPERATIONS,
};
