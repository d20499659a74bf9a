summary = Simulated Cortex-M3 with the memory map of the STM32F207ZG
core = m3
source = simulator
device = simulator
simulator = sim/cortex-m
simulator_arguments = --chip stm32f207
follows_secrets = yes
roomy = sim-m3-roomy

include mk/cortex-m.mk
long_timer = hal/cortex-m/any_timer.c
board_hal = hal/cortex-m/sim_stm32f207.c
flash_start = 0x08000000
flash = 1048576
# SRAM1 alone: the 16 KiB of SRAM2 are slower, and would blur every comparison.
ram_start = 0x20000000
ram = 114688

stored = ml-dsa-44 ml-kem-768 lightsaber saber firesaber falcon-512 falcon-1024; \
    ml-dsa-65 ml-dsa-87 ml-kem-512 ml-kem-1024 --variant fast --variant tiny; \
    ml-dsa-65 ml-dsa-87 --variant fast-cached --variant fast-expanded --variant small; \
    dilithium2 dilithium3 --variant montgomery-ct --variant barrett-ct --variant fast --variant stack --variant tiny
proved = ml-dsa-44 --variant barrett-ct --variant fast --variant tiny --variant small; \
    ml-kem-768 --variant fast --variant tiny
