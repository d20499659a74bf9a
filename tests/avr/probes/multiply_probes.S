/* The modular multiplications of the 32-bit ring, as functions for tests/avr/lanes.py. */
#include "avr_multiply.h"

.irp name, barrett, montgomery
    begin_function probe_\name
    clr zero
    \name
    ret
.endr
