# Builds one image: the command server with one variant of one scheme, for one platform.
#
#   make firmware PLATFORM=sim-m3 SCHEME=ml-dsa-44 VARIANT=barrett-ct
#   make firmware PLATFORM=sim-m3 IMPLEMENTATION_PATH=crypto_sign/ml-dsa-44/barrett-ct
#
# docs/building.md lists the variables. Nothing is written outside BUILD_DIR.

PLATFORM ?= sim-m3
BUILD_DIR ?= build
Q ?= @

# The other goals of the top Makefile need none of this.
ifneq ($(filter firmware server simulator,$(MAKECMDGOALS)),)
include mk/platform.mk
ifneq ($(filter firmware,$(MAKECMDGOALS)),)
include mk/implementation.mk
include mk/image.mk
endif
endif
