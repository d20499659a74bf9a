# Tells how much RAM an operation needs when it does not fit sim-avr.
include mk/platforms/sim-avr.mk
summary = ATmega1284P code with RAM in all of its address space
listed = no
roomy =
simulator_arguments = --chip atmega1284p-roomy
# From 0x0100. The last byte is left out, so that the address above the stack is not null.
ram = 65279
stack_top = 0xfffe
