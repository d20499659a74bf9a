summary = This computer, under AddressSanitizer and UndefinedBehaviorSanitizer
core = host
source = host
device = process
counts = nothing
hal = hal/host/hal_host.c
