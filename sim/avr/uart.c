#include "uart.h"

#include "serial.h"

enum { RXC0 = 0x80, TXC0 = 0x40, UDRE0 = 0x20, RXEN0 = 0x10, TXEN0 = 0x08 };
enum { NOWHERE = 1 }; /* no instruction is at an odd address */

static struct {
    uint32_t last_poll;
    bool full;
    uint8_t byte;
} receiver = {.last_poll = NOWHERE};

static void note_traffic(machine *m) {
    m->last_traffic = m->avr->cycle;
    receiver.last_poll = NOWHERE;
}

/* The transmitter is always ready, so an instruction that asks twice is waiting for input. */
static uint8_t read_status(avr_t *avr, avr_io_addr_t address, void *m) {
    (void)address, (void)m;
    if (!receiver.full && receiver.last_poll == avr->pc && avr->data[UCSR0B] & RXEN0) {
        receiver.byte = serial_receive();
        receiver.full = true;
    }
    receiver.last_poll = avr->pc;
    return TXC0 | UDRE0 | (receiver.full ? RXC0 : 0);
}

static uint8_t read_data(avr_t *avr, avr_io_addr_t address, void *m) {
    (void)avr, (void)address;
    note_traffic(m);
    receiver.full = false;
    return receiver.byte;
}

static void write_data(avr_t *avr, avr_io_addr_t address, uint8_t byte, void *m) {
    (void)address;
    if (avr->data[UCSR0B] & TXEN0) {
        note_traffic(m);
        serial_send(byte);
    }
}

static void take_over(machine *m, unsigned address, avr_io_read_t read, avr_io_write_t write) {
    unsigned port = AVR_DATA_TO_IO(address);
    m->avr->io[port].r.c = read;
    m->avr->io[port].w.c = write;
    m->avr->io[port].r.param = m->avr->io[port].w.param = m;
}

void uart_attach(machine *m) {
    take_over(m, UCSR0A, read_status, NULL);
    take_over(m, UCSR0B, NULL, NULL);
    take_over(m, UDR0, read_data, write_data);
    m->avr->data[UCSR0B] = 0;
}
