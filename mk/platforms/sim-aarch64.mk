summary = Armv8-A under qemu-user: exact instruction counts, and cycles from llvm-mca's models
source = model
device = qemu
counts = instructions
profiles = yes
simulator = sim/aarch64
# The processor decides which of libc's string functions run.
simulator_arguments = -cpu cortex-a72
# A record's `cycles` are those of the first.
models = cortex-a55 cortex-a72
packages = qemu-user llvm-19
tools = qemu-aarch64 llvm-mca-19 llvm-mc-19

include mk/aarch64.mk
timer_hal = hal/aarch64/timer_plugin.c
