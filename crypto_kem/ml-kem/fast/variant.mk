summary = The fewest cycles: samplers on the Keccak state, and one reduction for each row
cores = m0plus avr
constant_time = yes
constant_time.m0plus = yes

ring.m0plus = arch/armv6m/transform ./armv6m-dot
kernels.m0plus = arch/armv6m/sampling arch/armv6m/encoding
options.m0plus = STACK_WIPE_BYTES=768

ring.avr = arch/avr/multiples
options.avr = STACK_WIPE_BYTES=400
