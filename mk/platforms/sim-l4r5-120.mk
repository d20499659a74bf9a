# docs/wait-states.md has the model. The flash is in dual-bank mode.
include mk/platforms/sim-m4.mk
summary = Simulated STM32L4R5 at 120 MHz: Cortex-M4 with 5 flash wait states
clock = 120000000
stored = ml-dsa-44 ml-kem-768 --variant fast --variant tiny --variant fast-cached --variant fast-expanded --variant small
stored.hot = ml-dsa-44 --variant fast
simulator_arguments = --chip stm32l4r5 --wait-states 5

include mk/hot-stm32l4r5.mk
