/* Keccak-f[1600] on the Keccak unit. keccak_unit.h has the register plan. */
#include "keccak_unit.h"

unit_function PQMCU_NAME(keccak_permute)
    each_word load_word
    permute
    each_word store_word
    unit_return
