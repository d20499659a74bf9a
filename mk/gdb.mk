# Any Cortex-M, through a GDB server: see docs/debuggers.md. The platform sets core, flash,
# flash_start, ram and ram_start.
include mk/cortex-m.mk
source = board
device = gdb
hal = $(addprefix hal/,painted_stack.c no_fence.c) \
      $(addprefix hal/cortex-m/,startup.c core.c any_timer.c mailbox.c) $(board_hal)
long_timer =
hal_flags = -DRAM_BYTES=$(ram) -Ihal/cortex-m $(board_flags)
packages = gdb-multiarch
# 2^32 * 65535: see hal/cortex-m/any_timer.c.
timer_wraps_at = 281470681743360
