/* The operations that mupq/paper/routines.py calls. */
#include <string.h>

#include "operation.h"

typedef void multiplication(int32_t words[3]);

multiplication long_plain_0, long_plain_1, long_split_0, long_split_1;
multiplication montgomery_long_0, montgomery_long_1, montgomery_split_0, montgomery_split_1;
multiplication barrett_long_0, barrett_long_1, barrett_split_0, barrett_split_1;

static int run(call *c, multiplication *idle, multiplication *busy) {
    /* Read before the timer starts, so that both choices take the same path under it. */
    multiplication *volatile chosen = c->arg[1].length ? busy : idle;
    int32_t words[3];
    memcpy(words, c->arg[0].bytes, sizeof words);
    MEASURE(chosen(words));
    memcpy(c->arg[0].bytes, words, sizeof words);
    return 0;
}

#define RUNNER(m)                                                                                  \
    static int run_##m(call *c) {                                                                  \
        return run(c, m##_0, m##_1);                                                               \
    }

RUNNER(long_plain)
RUNNER(long_split)
RUNNER(montgomery_long)
RUNNER(montgomery_split)
RUNNER(barrett_long)
RUNNER(barrett_split)

const operation variant_operations[] = {
    {"long-vartime", run_long_plain},
    {"long-ct", run_long_split},
    {"montgomery-vartime", run_montgomery_long},
    {"montgomery-ct", run_montgomery_split},
    {"barrett-vartime", run_barrett_long},
    {"barrett-ct", run_barrett_split},
    END_OF_OPERATIONS,
};
