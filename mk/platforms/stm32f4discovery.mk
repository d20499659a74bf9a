summary = STM32F4DISCOVERY: Cortex-M4 at 24 MHz, with a serial adapter on PA2 and PA3
core = m4
roomy = sim-m4-roomy

include mk/opencm3.mk
opencm3 = stm32f4
opencm3_target = stm32/f4
opencm3_macro = STM32F4
board_hal = hal/cortex-m/stm32f4discovery.c hal/cortex-m/stm32.c
clock = 24000000
baud = 115200
flash_start = 0x08000000
flash = 1048576
# SRAM1 alone: SRAM2 is slower.
ram_start = 0x20000000
ram = 114688

packages = openocd
flash_tools = openocd st-flash
openocd_target = stm32f4x
# The board's ST-LINK is not wired to a UART. These are FT232R, FT231X, CP210x, PL2303 and CH340.
usb_ids = 0403:6001 0403:6015 10c4:ea60 067b:2303 1a86:7523
