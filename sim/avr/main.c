/* An ATmega on libsimavr: see docs/avr.md. */

#include "run.h"

int main(int argc, char **argv) {
    options chosen = options_parse(argc, argv, CHIP_NAMES);
    options_refuse_those_of_cortex_m(&chosen);
    const chip *model = chip_named(chosen.chip);
    run(machine_new(model, image_read(chosen.image, EM_AVR), chosen.seed), &chosen);
}
