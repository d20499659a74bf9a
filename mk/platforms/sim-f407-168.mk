# docs/wait-states.md has the model.
include mk/platforms/sim-m4.mk
summary = Simulated STM32F407 at 168 MHz: Cortex-M4 with 5 flash wait states
clock = 168000000
stored = ml-dsa-44 ml-kem-768 --variant fast --variant tiny --variant fast-cached --variant fast-expanded --variant small
stored.hot = ml-dsa-44 --variant fast
simulator_arguments = --chip stm32f407 --wait-states 5

# The F207's kind of USART, but number 2.
board_hal = hal/cortex-m/sim_stm32f207.c
hal_flags = -DUSART=0x40004400
flash = 1048576
# SRAM1 alone: SRAM2 is slower.
ram = 114688

include mk/hot-stm32f407.mk
