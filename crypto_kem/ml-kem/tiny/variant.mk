summary = The least RAM: two polynomials and one Keccak state
cores = m3 m4 m0plus avr
constant_time = yes
constant_time.m0plus = yes

flow = core/flow-stream

ring.m3 = arch/armv7m/ring arch/armv7m/ring-m3
ring.m4 = arch/armv7m/ring arch/armv7m/ring-m4
kernels.m3 = arch/armv7m/sampling arch/armv7m/encoding
kernels.m4 = arch/armv7m/sampling arch/armv7m/encoding
options.m3 = STACK_WIPE_BYTES=568
options.m4 = STACK_WIPE_BYTES=568

ring.m0plus = arch/armv6m/transform ./armv6m-runs
kernels.m0plus = arch/armv6m/sampling arch/armv6m/encoding
keccak.m0plus = common/keccak/armv6m common/keccak/armv6m-in-place
options.m0plus = STACK_WIPE_BYTES=504

ring.avr = arch/avr/multiples
options.avr = STACK_WIPE_BYTES=432
