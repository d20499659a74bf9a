summary = Armv8-A on Unicorn: exact instruction counts, and cycles from llvm-mca's models
source = model
device = aarch64
counts = instructions
profiles = yes
simulator = sim/aarch64
# A record's `cycles` are those of the first.
models = cortex-a55 cortex-a72
packages = llvm-19
tools = llvm-mca-19 llvm-mc-19

include mk/aarch64.mk
timer_hal = hal/aarch64/timer_simulated.c

stored = ml-dsa-44 ml-dsa-65 ml-dsa-87 --variant ref --variant neon --variant neon-interleaved
