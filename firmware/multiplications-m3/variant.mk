summary = Each multiplication of the Cortex-M3 rings by itself, for pqmcu paper
cores = m3

ring = barrett-ct/ring core/ring-armv7m
kernels = montgomery-ct/ring multiplications-m3
