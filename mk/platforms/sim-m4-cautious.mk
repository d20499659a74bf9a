# Shows whether a gain survives the costlier reading of each uncertain rule (docs/simulator.md).
include mk/platforms/sim-m4.mk
summary = sim-m4 with the cautious timing rules
listed = no
simulator_arguments = --chip stm32l4r5 --cautious
