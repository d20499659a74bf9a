# What both AArch64 platforms share: a static Linux program. Each sets timer_hal.
core = aarch64
hal = hal/painted_stack.c hal/no_fence.c hal/aarch64/process.c $(timer_hal)
hal_flags = -D_GNU_SOURCE
# Only the program gets libc, so it stays out of the scheme's size: any part of it brings in 500 KB.
link_flags = -static -no-pie -nodefaultlibs -Wl,--wrap=main
libraries = -Wl,--start-group -lc -lgcc -lgcc_eh -Wl,--end-group
