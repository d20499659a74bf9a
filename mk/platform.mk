# What all images of one platform and one set of flags share: the compiler, the HAL, the server.

.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: server simulator

ifeq ($(wildcard mk/platforms/$(PLATFORM).mk),)
$(error unknown PLATFORM '$(PLATFORM)'. Choose from: \
        $(basename $(notdir $(wildcard mk/platforms/*.mk))))
endif

# A platform's keys win over its core's, and the environment sets none of them.
$(foreach key,cross_prefix core_flags hal hal_flags link_flags link_script libraries simulator \
              simulator_options opencm3,$(eval $(key) :=))
speed_flags := -O3
include mk/platforms/$(PLATFORM).mk
include mk/cores/$(core).mk
include mk/platforms/$(PLATFORM).mk

ifneq ($(opencm3),)
ifeq ($(wildcard $(OPENCM3_DIR)/lib/libopencm3_$(opencm3).a),)
$(error $(PLATFORM) needs libopencm3. Build it with `make TARGETS=$(opencm3_target)` and name its \
        folder in OPENCM3_DIR$(OPENCM3_DIR:%=, where % has no lib/libopencm3_$(opencm3).a))
endif
endif

CROSS_PREFIX ?= $(cross_prefix)
tool_prefix := $(if $(cross_prefix),$(CROSS_PREFIX)-)
compiler := $(tool_prefix)gcc

enabled = $(filter 1,$($1))
optimisation := $(if $(call enabled,DEBUG),debug,$(if $(call enabled,OPT_SIZE),size,speed))
size_flags := -Os
debug_flags := -O0
configuration := $(optimisation)$(if $(call enabled,LTO),-lto)$(if $(call enabled,HASHING),-hashing)
# The linker cannot put timers around calls that link-time optimisation has resolved.
lto_flags := $(if $(call enabled,HASHING),,$(if $(call enabled,LTO),-flto))
configuration_dir := $(BUILD_DIR)/$(PLATFORM)/$(configuration)

# The flags that shape the code, which every result records.
code_flags := $(strip $(core_flags) $($(optimisation)_flags) $(lto_flags) \
              -ffunction-sections -fdata-sections $(EXTRA_CFLAGS))
# Line tables are all that profiles and reports need, and full debug information is slow to make.
other_flags := -std=gnu11 $(if $(call enabled,DEBUG),-g3,-g1) -pipe -Wall -Wextra -Wshadow \
               -Wmissing-prototypes -Wundef
warnings_as_errors := $(if $(call enabled,WERROR),-Werror)
toolchain := $(shell $(compiler) --version 2>/dev/null | head -n 1)

# $(call remember,FILE,TEXT) leaves TEXT in FILE, and touches it only if that is a change. Whatever
# depends on FILE is thereby rebuilt when a flag, the compiler or a list of sources changes.
same = $(and $(findstring $(strip $1),$(strip $2)),$(findstring $(strip $2),$(strip $1)))
remember = $(if $(call same,$(file <$1),$2),,$(shell mkdir -p $(dir $1))$(file >$1,$2))

# $(call compile,DIR,VARIABLE) makes DIR/<source>.o with the command in VARIABLE.
define compile
$$(call remember,$1/command,$$(toolchain) $$($2) $$(warnings_as_errors))
$1/%.o: % $1/command
	@mkdir -p $$(@D)
	$$(Q)$$($2) $$(warnings_as_errors) -MMD -MP -c $$< -o $$@.part -MT $$@ -MF $$(@:.o=.d)
	@mv $$@.part $$@
endef

# The server is never timed, and has the same small frames whatever the scheme is built with.
server_dir := $(configuration_dir)/server
server_sources := $(wildcard firmware/*.c) $(hal)
server_objects := $(server_sources:%=$(server_dir)/%.o)
server_command := $(compiler) $(core_flags) -Os -ffunction-sections -fdata-sections \
                  $(other_flags) $(hal_flags) -Icommon -Ihal -Ifirmware
$(eval $(call compile,$(server_dir),server_command))
-include $(server_objects:.o=.d)

server: $(server_objects)

# As seen from sim/<name>. The tree's own path is left out where it has a space.
simulator_build_dir := $(if $(word 2,$(abspath $(BUILD_DIR))),../../$(BUILD_DIR),$(abspath $(BUILD_DIR)))

simulator:
	$(if $(simulator),,$(error $(PLATFORM) has no simulator))
	$(Q)$(MAKE) --no-print-directory -C $(simulator) OUT=$(simulator_build_dir)/$(simulator) \
	    $(simulator_options)
