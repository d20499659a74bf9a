# What `pqmcu ct -p host` runs: the code as the compiler would ship it, with no sanitizer.
include mk/platforms/host.mk
summary = This computer, under Valgrind's Memcheck
listed = no
device = valgrind
packages = valgrind
core_flags = -DPQMCU_VALGRIND
speed_flags = -O3
hal = hal/host/hal_host.c hal/host/valgrind.c
