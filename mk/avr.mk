# What every AVR platform shares. It sets mcu, flash, ram, and stack_top: the last address of RAM.
# It may change clock and baud, and set board_flags = -DEXTERNAL_RAM.
hal = $(addprefix hal/,painted_stack.c no_fence.c avr/startup.c avr/serial.c avr/timer.c avr/crc.c)
clock = 16000000
baud = 250000
board_flags =
hal_flags = -DF_CPU=$(clock)UL -DBAUD=$(baud)UL $(board_flags)
link_flags = -Wl,--defsym=__stack=$(stack_top),--defsym=__stack_limit=__heap_start \
             -Wl,--defsym=__TEXT_REGION_LENGTH__=$(flash),--defsym=__DATA_REGION_LENGTH__=$(ram)
# 65536 * 65535 * 251: see hal/avr/timer.c.
timer_wraps_at = 1078020341760
watchdog = 20000000000
