/* wipe, in 2.3 cycles a byte where the C library's memset takes 6.
 *
 *   r22, r23  bytes left    Z  the next one */
#include "avr.h"

#define TURN 16

FUNCTION(wipe)
    movw r30, r24
    rjmp 2f
1:  .rept TURN
        st Z+, r1
    .endr
2:  add_pair 22, -TURN
    brcc 1b
    subi r22, -TURN
    breq 4f
3:  st Z+, r1
    dec r22
    brne 3b
4:  ret
