# With --their-common, a folder of pqm4's takes the cycles of its published table: see docs/pqm4.md.
include mk/platforms/sim-m4.mk
summary = Simulated NUCLEO-L4R5ZI as pqm4 uses it: all 640 KiB, with the stack in the slow bank
stored = ml-dsa-44 --variant fast
ram = 655360
stack_above_data = yes
# pqm4 compiles and links in one command, so its linker's -ffreestanding reaches the compiler too.
drop_in_flags = -std=gnu99 -ffreestanding -fno-data-sections
