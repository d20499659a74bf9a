# docs/wait-states.md has the model.
include mk/platforms/sim-m3.mk
summary = Simulated STM32F207 at 120 MHz: Cortex-M3 with 3 flash wait states
clock = 120000000
stored = ml-dsa-44 ml-kem-768 --variant fast --variant tiny --variant fast-cached --variant fast-expanded --variant small
simulator_arguments = --chip stm32f207 --wait-states 3
