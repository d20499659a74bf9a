#include "options.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "fail.h"

#define USAGE "usage: %s --chip %s [options] IMAGE.elf"

static const char HELP[] =
    "The chip's UART is standard input and output.\n"
    "  --watchdog CYCLES  stop after this many cycles without UART traffic\n"
    "  --profile FILE     append a line of JSON for each timed window\n"
    "  --secrets FILE     follow secrets, and append a line of JSON for each finding\n"
    "  --ran FILE         with --secrets, append the address of each instruction that ran\n"
    "  --conventions FILE append a line of JSON for each breach of the calling convention\n"
    "  --backtrace        follow the calls, and print those that led to a fault\n"
    "  --gdb PORT         wait for GDB on this port, or any if it is 0; the image may be left out\n"
    "  --cautious         charge the costlier reading of each uncertain timing rule\n"
    "  --wait-states N    start with N flash wait states, and with prefetch and caches on\n"
    "  --seed NUMBER      for the noise in RAM at reset and for the RNG (default 0)\n";

static const uint64_t LARGEST = UINT64_MAX / 2;

static uint64_t number(const char *option, const char *text, uint64_t least, uint64_t most) {
    char *end;
    uint64_t value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || value < least || value > most) {
        fail(EXIT_USAGE, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
             option, least, most, text);
    }
    return value;
}

options options_parse(int argc, char **argv, const char *chips) {
    static const struct option known[] = {
        {"chip", required_argument, NULL, 'c'},
        {"watchdog", required_argument, NULL, 'w'},
        {"profile", required_argument, NULL, 'p'},
        {"secrets", required_argument, NULL, 's'},
        {"conventions", required_argument, NULL, 'a'},
        {"ran", required_argument, NULL, 'r'},
        {"seed", required_argument, NULL, 'n'},
        {"cautious", no_argument, NULL, 'u'},
        {"help", no_argument, NULL, 'h'},
        {"wait-states", required_argument, NULL, 'f'},
        {"backtrace", no_argument, NULL, 'b'},
        {"gdb", required_argument, NULL, 'g'},
        {0},
    };
    options chosen = {.watchdog = LARGEST};
    for (int letter; (letter = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        switch (letter) {
        case 'c': chosen.chip = optarg; break;
        case 'w': chosen.watchdog = number("--watchdog", optarg, 1, LARGEST); break;
        case 'p': chosen.profile = optarg; break;
        case 's': chosen.secrets = optarg; break;
        case 'a': chosen.conventions = optarg; break;
        case 'r': chosen.ran = optarg; break;
        case 'n': chosen.seed = number("--seed", optarg, 0, LARGEST); break;
        case 'f': chosen.wait_states = (unsigned)number("--wait-states", optarg, 0, 15); break;
        case 'g':
            chosen.gdb_port = (unsigned)number("--gdb", optarg, 0, UINT16_MAX);
            chosen.serves_gdb = true;
            break;
        case 'b': chosen.backtrace = true; break;
        case 'u': chosen.cautious = true; break;
        case 'h': printf(USAGE "\n%s", argv[0], chips, HELP); exit(EXIT_SUCCESS);
        default: fail(EXIT_USAGE, USAGE, argv[0], chips);
        }
    }
    if (!chosen.chip || optind < argc - 1 || (optind == argc && !chosen.serves_gdb)) {
        fail(EXIT_USAGE, USAGE, argv[0], chips);
    }
    if (chosen.serves_gdb &&
        (chosen.profile || chosen.secrets || chosen.conventions || chosen.backtrace)) {
        fail(EXIT_USAGE,
             "--gdb does not go with --profile, --secrets, --conventions or --backtrace");
    }
    if (chosen.ran && !chosen.secrets) {
        fail(EXIT_USAGE, "--ran needs --secrets");
    }
    chosen.image = argv[optind];
    return chosen;
}

void options_refuse_those_of_cortex_m(const options *chosen) {
    if (chosen->wait_states) {
        fail(EXIT_USAGE, "--wait-states does not apply: only the Cortex-M has them");
    }
    if (chosen->serves_gdb) {
        fail(EXIT_USAGE, "--gdb does not apply: only the Cortex-M has a GDB server");
    }
}
