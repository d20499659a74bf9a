summary = This computer, if it runs Linux on AArch64, with cycles from its performance counters
source = board
device = native
machine = aarch64

include mk/aarch64.mk
timer_hal = hal/aarch64/timer_perf.c
