/* How firmware talks to the plugin: by system calls whose numbers Linux has not assigned. */
#ifndef SIM_AARCH64_REQUESTS_H
#define SIM_AARCH64_REQUESTS_H

enum {
    REQUEST_START = 0x7100,
    REQUEST_STOP, /* the plugin writes the count, in 8 bytes, to the file in the first argument */
};

#endif
