/* The far end of the simulated UART: standard input and output. */
#ifndef SIM_SERIAL_H
#define SIM_SERIAL_H

#include <stdint.h>

/* Buffered until the next serial_receive, serial_flush or exit. */
void serial_send(uint8_t byte);

/* Waits for a byte. At the end of input the program exits with status 0. */
uint8_t serial_receive(void);

/* Call this every million cycles or so. It exits with status 0 once nobody is listening, so that
 * firmware in an endless loop does not outlive its host. */
void serial_flush(void);

#endif
