summary = accel-keccak with the NTT unit for all polynomial arithmetic
paper = Karl, Schupp, Fritzmann and Sigl, Post-Quantum Signatures on RISC-V with Hardware Acceleration
cores = riscv
constant_time = yes

ring = accel/ring common/ntt-unit
challenge = accel/challenge
keccak = common/keccak/riscv-unit
kernels = accel-keccak/sampling
