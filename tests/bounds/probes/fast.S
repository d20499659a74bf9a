/* The two steps of tiny_row.S: int32_t probe_product(int32_t a, int32_t b), and
 * int32_t probe_shorten(int32_t x). */
#include "armv7m.h"
#include "params.h"

t       .req r12

#include "fast_arithmetic.h"

function probe_product
    constant r11, -Q_INVERSE
    constant lr, Q
    product r0, r1, r11
    mov.w   r0, r1
end_function probe_product

function probe_shorten
    constant lr, Q
    shorten r0, r0
end_function probe_shorten
