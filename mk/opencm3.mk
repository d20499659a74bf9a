# What the Cortex-M boards share. Each sets opencm3, opencm3_target, opencm3_macro, clock and baud.
include mk/cortex-m.mk
long_timer = hal/cortex-m/any_timer.c
source = board
device = board
hal_flags = -D$(opencm3_macro) -isystem $(OPENCM3_DIR)/include -DCLOCK_HZ=$(clock) -DBAUD=$(baud)
libraries = $(OPENCM3_DIR)/lib/libopencm3_$(opencm3).a
