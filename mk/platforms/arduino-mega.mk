summary = Arduino Mega 2560: ATmega2560 at 16 MHz
roomy = sim-avr-xmem

include mk/avr-board.mk
mcu = atmega2560
# Less the boot loader's 8 KiB.
flash = 253952
ram = 8192
stack_top = 0x21ff

avrdude = -p m2560 -c wiring -P {port} -b 115200 -D
# Both revisions from both of Arduino's vendor ids, and the CH340 of most copies.
usb_ids = 2341:0010 2341:0042 2a03:0010 2a03:0042 1a86:7523
