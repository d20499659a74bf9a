summary = The least RAM: two polynomials and one Keccak state
cores = m0plus
constant_time = yes
constant_time.m0plus = yes

flow = core/flow-stream

ring.m0plus = arch/armv6m/transform ./armv6m-runs
kernels.m0plus = arch/armv6m/sampling arch/armv6m/encoding
options.m0plus = STACK_WIPE_BYTES=768
