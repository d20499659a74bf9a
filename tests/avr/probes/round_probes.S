/* Decompose as a function for tests/avr/lanes.py. */
#include "avr_round.S"

FUNCTION(probe_decompose)
    decompose
    ret
