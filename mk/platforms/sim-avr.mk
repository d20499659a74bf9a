summary = Simulated ATmega1284P, with its 16 KiB of RAM
core = avr
source = simulator
device = simulator
simulator = sim/avr
simulator_arguments = --chip atmega1284p
packages = libsimavr-dev
roomy = sim-avr-roomy
follows_secrets = yes

include mk/avr.mk
mcu = atmega1284p
flash = 131072
ram = 16384
stack_top = 0x40ff
