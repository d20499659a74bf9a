summary = ATmega1284P at 16 MHz, with the Optiboot boot loader
roomy = sim-avr-roomy

include mk/avr-board.mk
mcu = atmega1284p
# Less the boot loader's 1 KiB.
flash = 130048
ram = 16384
stack_top = 0x40ff

avrdude = -p m1284p -c arduino -P {port} -b 115200 -D
# FT232R, FT231X, CP210x, PL2303 and CH340.
usb_ids = 0403:6001 0403:6015 10c4:ea60 067b:2303 1a86:7523
