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

stored = ml-dsa-44 ml-kem-768 --variant fast --variant tiny --variant stack --variant small; \
    ml-dsa-65 ml-dsa-87 ml-kem-512 ml-kem-1024 --variant fast --variant tiny; \
    lightsaber saber firesaber falcon-512 falcon-1024
