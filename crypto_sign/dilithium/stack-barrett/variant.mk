summary = The stack-optimised flow in portable C, with Barrett multiplication
paper = barrett
cores = all
flow = core/flow-stream
ring = core/ring-portable stack-barrett/ring
constant_time = yes
