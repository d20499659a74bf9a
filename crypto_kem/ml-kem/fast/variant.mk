summary = The fewest cycles: samplers on the Keccak state, and one reduction for each row
cores = m3 m4 m0plus avr
constant_time = yes
constant_time.m0plus = yes

ring.m3 = arch/armv7m/ring arch/armv7m/ring-m3
ring.m4 = arch/armv7m/ring arch/armv7m/ring-m4
kernels.m3 = arch/armv7m/sampling arch/armv7m/encoding
kernels.m4 = arch/armv7m/sampling arch/armv7m/encoding
options.m3 = STACK_WIPE_BYTES=768
options.m4 = STACK_WIPE_BYTES=768

ring.m0plus = arch/armv6m/transform ./armv6m-dot
kernels.m0plus = arch/armv6m/sampling arch/armv6m/encoding
options.m0plus = STACK_WIPE_BYTES=640

ring.avr = arch/avr/multiples
options.avr = STACK_WIPE_BYTES=432
