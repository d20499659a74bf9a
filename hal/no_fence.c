/* For platforms that cannot forbid an access. The host's guard bytes still catch stray writes. */
#include "hal.h"

void hal_fence(const void *start, size_t length) {
    (void)start;
    (void)length;
}

void hal_unfence(const void *start, size_t length) {
    (void)start;
    (void)length;
}
