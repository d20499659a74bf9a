summary = The RTL of the CV32E40P with a Keccak and an NTT unit, under Verilator
core = riscv
source = rtl
device = simulator
simulator = sim/riscv
simulator_arguments = --chip cv32e40p
# Yosys is for the tables of `pqmcu paper`.
packages = verilator g++ yosys
tools = verilator g++
follows_secrets = yes
# Several times the slowest signature of `ref`, and yet a matter of minutes.
watchdog = 400000000
timer_wraps_at = 4294967296

hal = hal/riscv/startup.S hal/riscv/hal_riscv.c hal/no_fence.c
# Each cycle of the server takes as long to simulate as one that is measured.
hal_flags = -O2
link_script = hal/riscv/image.ld
link_flags = -nostartfiles --picolibc-buildtype=release \
             -Wl,--defsym=__flash_bytes=$(flash),--defsym=__ram_bytes=$(ram)
flash = 262144
ram = 163840

stored = ml-dsa-44 ml-dsa-65 ml-dsa-87 --variant accel; \
    ml-dsa-44 --variant accel-keccak
