summary = NUCLEO-L4R5ZI: Cortex-M4 at 20 MHz
core = m4
roomy = sim-m4-roomy

include mk/opencm3.mk
opencm3 = stm32l4
opencm3_target = stm32/l4
opencm3_macro = STM32L4
board_hal = hal/cortex-m/nucleo_l4r5zi.c hal/cortex-m/stm32.c
clock = 20000000
baud = 115200
flash_start = 0x08000000
flash = 2097152
# SRAM1 and SRAM2, as on sim-m4.
ram_start = 0x20000000
ram = 262144

packages = openocd
flash_tools = openocd st-flash
openocd_target = stm32l4x
# ST-LINK/V2-1, with and without its mass storage.
usb_ids = 0483:374b 0483:3752
