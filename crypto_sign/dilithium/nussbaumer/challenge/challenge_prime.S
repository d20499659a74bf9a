#include "challenge_prime.h"
#include "small_ntt_define.h"

    define_small_ntt SMALL_PRIME, SMALL_ROOT, \
        challenge_small_forward, challenge_small_narrow, challenge_small_inverse
