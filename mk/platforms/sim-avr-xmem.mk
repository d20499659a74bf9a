include mk/platforms/sim-avr.mk
summary = Simulated ATmega2560 with external RAM, which takes one more cycle a byte
roomy =
simulator_arguments = --chip atmega2560-xmem
mcu = atmega2560
board_flags = -DEXTERNAL_RAM
flash = 262144
# From 0x0200, of which 8 KiB are internal. Static data lies there; buffers and stack do not.
ram = 65023
stack_top = 0xfffe

stored = ml-dsa-87 --variant fast --variant tiny
