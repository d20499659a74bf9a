# Shows whether a gain survives the costlier reading of each uncertain rule (docs/simulator.md).
include mk/platforms/sim-m3.mk
summary = sim-m3 with the cautious timing rules
listed = no
simulator_arguments = --chip stm32f207 --cautious
