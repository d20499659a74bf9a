summary = The fewest cycles: fractions in place of residues, and challenge products by addition
cores = m3 m4 avr
constant_time = yes

ring.m3 = fast/ring fast/ring-m3 fast/matrix
ring.m4 = fast/ring fast/ring-m4 fast/matrix
challenge.m3 = fast/challenge
challenge.m4 = fast/challenge
kernels.m3 = fast/sampling fast/kernels
kernels.m4 = fast/sampling fast/kernels
options.m3 = RING_OWNS_MATRIX=1 STACK_WIPE_BYTES=1792
options.m4 = RING_OWNS_MATRIX=1 STACK_WIPE_BYTES=1792

flow.avr = core/flow-stream
ring.avr = fast/avr-ring
challenge.avr = fast/avr-challenge
kernels.avr = fast/avr-kernels
# Signing then leaves an ATmega1284P over 1 KiB.
options.avr = SIGNING_BYTES=13000 STACK_WIPE_BYTES=768
