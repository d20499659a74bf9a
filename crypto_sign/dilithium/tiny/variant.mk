summary = The least RAM: one polynomial of working space, and challenge products by rotation
cores = m3 m4 avr
constant_time = yes

flow = core/flow-stream
challenge = core/challenge-sparse
ring.m3 = barrett-ct/ring core/ring-armv7m
ring.m4 = montgomery-vartime/ring core/ring-armv7m
options = KEYGEN_BAND=3 VERIFY_BAND=1 MATRIX_RUN=16 STACK_WIPE_BYTES=576

ring.avr = fast/avr-ring
challenge.avr = fast/avr-challenge
kernels.avr = fast/avr-kernels
options.avr = KEYGEN_BAND=1 VERIFY_BAND=1 STACK_WIPE_BYTES=768
