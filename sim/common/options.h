/* The command line that the simulators share (docs/simulator.md). */
#ifndef SIM_OPTIONS_H
#define SIM_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *chip, *image;
    const char *profile, *secrets, *ran, *conventions; /* files to append to, or NULL */
    uint64_t watchdog; /* cycles; UINT64_MAX / 2 when none was asked for */
    uint64_t seed;
    unsigned wait_states;
    bool cautious, backtrace;
    bool serves_gdb; /* then there may be no image */
    unsigned gdb_port;
} options;

/* `chips` lists the values of --chip for the usage text, as "a|b". Exits on wrong usage. */
options options_parse(int argc, char **argv, const char *chips);

/* Exits if an option was given that only the Cortex-M has. */
void options_refuse_those_of_cortex_m(const options *chosen);

#endif
