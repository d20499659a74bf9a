summary = Simulated Cortex-M4 with the memory map of the STM32L4R5ZI
core = m4
source = simulator
device = simulator
simulator = sim/cortex-m
simulator_arguments = --chip stm32l4r5
follows_secrets = yes
roomy = sim-m4-roomy

include mk/cortex-m.mk
long_timer = hal/cortex-m/any_timer.c
board_hal = hal/cortex-m/sim_stm32l4r5.c
flash_start = 0x08000000
flash = 2097152
# SRAM1 and SRAM2: SRAM3 is slower, and would blur every comparison.
ram_start = 0x20000000
ram = 262144

stored = ml-dsa-44 ml-kem-768 lightsaber saber firesaber falcon-512 falcon-1024; \
    ml-dsa-65 ml-dsa-87 ml-kem-512 ml-kem-1024 --variant fast --variant tiny; \
    ml-dsa-65 ml-dsa-87 --variant fast-cached --variant fast-expanded --variant small
proved = ml-dsa-44 --variant fast --variant tiny --variant small; \
    ml-kem-768 --variant fast --variant tiny
