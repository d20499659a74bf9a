# Runs the `clean` or `ref` folder that a drop-in is compared with. As in pqm4, it has no sanitizer.
include mk/platforms/host.mk
summary = This computer, for other people's reference code
listed = no
core_flags =
hal = hal/host/hal_host.c hal/host/plain.c
