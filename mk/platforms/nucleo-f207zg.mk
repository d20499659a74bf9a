summary = NUCLEO-F207ZG: Cortex-M3 at 30 MHz
core = m3
roomy = sim-m3-roomy

include mk/opencm3.mk
opencm3 = stm32f2
opencm3_target = stm32/f2
opencm3_macro = STM32F2
board_hal = hal/cortex-m/nucleo_f207zg.c hal/cortex-m/stm32.c
clock = 30000000
baud = 115200
flash_start = 0x08000000
flash = 1048576
# SRAM1 alone, as on sim-m3.
ram_start = 0x20000000
ram = 114688

packages = openocd
flash_tools = openocd st-flash
openocd_target = stm32f2x
# ST-LINK/V2-1, with and without its mass storage.
usb_ids = 0483:374b 0483:3752
