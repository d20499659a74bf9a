/* What process.c needs of a timer, besides the two functions of hal.h. */
#ifndef PQMCU_HAL_AARCH64_TIMER_H
#define PQMCU_HAL_AARCH64_TIMER_H

/* Ends the program with the reason if there is nothing to count with. */
void timer_setup(void);

#endif
