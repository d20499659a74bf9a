#include "ring.h"

#ifndef __ARM_FEATURE_DSP
_Static_assert(RING_INTT_BOUND + ETA2 <= 1668, "compress_u in fields.S is exact for |x| < 1668");
#endif
