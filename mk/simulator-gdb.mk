# After the fragment of a simulated Cortex-M: the same chip, reached through its GDB server.
include mk/gdb.mk
source = simulator
listed = no
follows_secrets = no
board_hal =
gdb_server = {simulator} --gdb {port}
# The simulator stops its own endless loops, so these need only be beyond doubt on a busy computer.
deadline_clock = 100000
latency_seconds = 10
