summary = Simulated Cortex-M0+ with the SRAM of the RP2040
core = m0plus
source = simulator
device = simulator
simulator = sim/cortex-m
simulator_arguments = --chip m0plus
follows_secrets = yes

include mk/cortex-m.mk
board_hal = hal/cortex-m/sim_stm32f207.c
# The code has memory of its own, with no wait states. On a Pico it takes its share of the SRAM.
flash_start = 0x08000000
flash = 1048576
ram_start = 0x20000000
ram = 270336

stored = ml-dsa-44 ml-kem-768; \
    ml-dsa-65 ml-dsa-87 ml-kem-512 ml-kem-1024 --variant fast --variant tiny
proved = ml-dsa-44 --variant barrett-ct --variant fast --variant tiny --variant small; \
    ml-kem-768 --variant fast --variant tiny
