/* The arithmetic of ring_accumulate, as functions for tests/avr/lanes.py. */
#include "avr_products.S"

FUNCTION(probe_long_product)
    modular_setup
    multiply
    ret

FUNCTION(probe_add_upper_bytes)
    modular_setup
    add_upper_bytes
    ret
