# What every Cortex-M platform shares. It sets flash, flash_start, ram, ram_start and board_hal.
hal = $(addprefix hal/,painted_stack.c no_fence.c cortex-m/startup.c cortex-m/core.c) $(board_hal) \
      $(hot_in_ram:yes=hal/cortex-m/hot_code.c)
link_script = $(hot_in_ram:yes=hal/cortex-m/hot_code.ld) hal/cortex-m/image.ld
link_flags = -nostartfiles -Wl,--defsym=__flash_start=$(flash_start),--defsym=__flash_bytes=$(flash) \
             -Wl,--defsym=__ram_start=$(ram_start),--defsym=__ram_bytes=$(ram)$(if $(hot_in_ram), $(hot_flags))$(layout_flags)
layout_flags = $(if $(stack_above_data), -Xlinker --defsym=__stack_above_data=1)
hot_flags = -Wl,--wrap=main,--defsym=__hot_start=$(hot_start),--defsym=__hot_bytes=$(hot)
small_libc = --specs=nano.specs
timer_wraps_at = 4294967296
