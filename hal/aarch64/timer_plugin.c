/* Instructions, as the QEMU plugin in sim/aarch64 counts them. */
#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "../../sim/aarch64/requests.h"
#include "hal.h"
#include "system_call.h"
#include "timer.h"

static int pipe_ends[2];

void timer_setup(void) {
    if (pipe2(pipe_ends, O_NONBLOCK) != 0) {
        err(EXIT_FAILURE, "cannot open a pipe");
    }
}

void hal_timer_start(void) {
    system_call(REQUEST_START, 0, 0, 0);
}

static NEVER_INLINE uint64_t no_answer(void) {
    errx(EXIT_FAILURE, "this image runs only under QEMU, with the plugin of sim/aarch64");
}

uint64_t hal_timer_stop(void) {
    static uint64_t count;
    system_call(REQUEST_STOP, pipe_ends[1], 0, 0);
    return read_count(pipe_ends[0], &count) ? count : no_answer();
}
