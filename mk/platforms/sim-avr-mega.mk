# Shows what runs on an Arduino Mega.
include mk/platforms/sim-avr.mk
summary = Simulated ATmega2560, with its 8 KiB of RAM
listed = no
roomy = sim-avr-xmem
simulator_arguments = --chip atmega2560
mcu = atmega2560
flash = 262144
ram = 8192
stack_top = 0x21ff
