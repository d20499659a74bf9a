summary = Portable C that follows the standard, everything in RAM
paper = FIPS 203
cores = all
constant_time = yes
constant_time.m0plus = yes
# The AVR's library multiplies signed numbers with a branch on their signs.
constant_time.avr = no
