/* The cycles that this process spends in user mode on one core, from perf_event_open(2). */
#include <err.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hal.h"
#include "system_call.h"
#include "timer.h"

#define WARM_UP_RUNS 16

static int counter;
static uint64_t started, stopped;

/* The cores of one chip may differ. The last that we may use is the same in every run, and
 * `taskset` chooses another. */
static int stay_on_one_core(void) {
    cpu_set_t cores;
    int core = CPU_SETSIZE - 1;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        while (!CPU_ISSET(core, &cores)) {
            core--;
        }
        CPU_ZERO(&cores);
        CPU_SET(core, &cores);
        if (sched_setaffinity(0, sizeof cores, &cores) == 0) {
            return core;
        }
    }
    err(EXIT_FAILURE, "cannot stay on one core");
}

void timer_setup(void) {
    struct perf_event_attr event = {
        .type = PERF_TYPE_HARDWARE,
        .size = sizeof event,
        .config = PERF_COUNT_HW_CPU_CYCLES,
        .pinned = 1, /* never shared in turns: a counter that is lost can no longer be read */
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    counter = (int)syscall(SYS_perf_event_open, &event, 0, stay_on_one_core(), -1, 0);
    if (counter < 0) {
        errx(EXIT_FAILURE, "the kernel refuses the cycle counter (perf_event_open: %s). %s",
             strerror(errno),
             errno == EACCES || errno == EPERM
                 ? "Run `sysctl kernel.perf_event_paranoid=2`; a container also needs CAP_PERFMON"
                 : "Emulators and many virtual machines have none; sim-aarch64 needs none");
    }
    /* The server takes its first reading for the timer's own cost, so it must be warm. */
    for (unsigned run = 0; run < WARM_UP_RUNS; run++) {
        hal_timer_start();
        hal_timer_stop();
    }
}

static NEVER_INLINE uint64_t counter_lost(void) {
    errx(EXIT_FAILURE, "the cycle counter has stopped. Is another profiler using it?");
}

void hal_timer_start(void) {
    if (!read_count(counter, &started)) {
        counter_lost();
    }
}

uint64_t hal_timer_stop(void) {
    return read_count(counter, &stopped) && stopped > started ? stopped - started : counter_lost();
}
