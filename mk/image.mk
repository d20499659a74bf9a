# Compiles and links the sources that mk/implementation.mk found.

.PHONY: firmware

IMAGE_DIR ?= $(configuration_dir)/$(SCHEME)/$(VARIANT)
objects_of = $(patsubst %,$(IMAGE_DIR)/%.o,$1)

scheme_objects := $(call objects_of,$(scheme_sources))
own_objects := $(scheme_objects) $(call objects_of,$(call sources_in,$(firmware_dirs)))
wrapped :=
ifneq ($(call enabled,HASHING),)
own_objects += $(call objects_of,firmware/optional/hash_timing.c)
wrapped := $(shell sed -n 's/^TIME.\([a-z0-9_]*\),.*/\1/p' firmware/optional/hash_timing.c)
endif
image_objects := $(own_objects) $(server_objects)

image_command := $(compiler) $(code_flags) $(other_flags) $(scheme_flags) \
                 $(addprefix -I,$(IMAGE_DIR) $(include_dirs) $(firmware_dirs) firmware hal)
$(call remember,$(IMAGE_DIR)/config.h,$(config_h))
$(eval $(call compile,$(IMAGE_DIR),image_command))
-include $(own_objects:.o=.d)

# A new header may hide one further down the include path, which no dependency file can foresee.
$(call remember,$(IMAGE_DIR)/headers,$(wildcard $(addsuffix /*.h,$(scheme_dirs) $(firmware_dirs))))
$(own_objects): $(IMAGE_DIR)/headers $(extra_inputs)

link_command := $(compiler) $(code_flags) -Wl,--gc-sections $(link_flags) $(addprefix -T,$(link_script))
$(call remember,$(IMAGE_DIR)/link,$(link_command) $(image_objects) $(libraries) $(entry_points))

# LINKED_DATA names a file for the end of the flash, which moves no code. ELF_DIR takes that image.
ELF_DIR ?= $(IMAGE_DIR)
linked_source := $(if $(LINKED_DATA),firmware/optional/linked_data.S)

# The image tells the host this checksum of all that it is made of, so a stale one is noticed.
$(ELF_DIR)/identity.c: $(image_objects) $(filter %.a,$(libraries)) $(link_script) $(IMAGE_DIR)/link \
                       $(LINKED_DATA)
	@cat $^ | cksum | sed 's/ .*/;/; s/^/const __UINT32_TYPE__ image_identity = /' >$@

$(ELF_DIR)/firmware.elf: $(ELF_DIR)/identity.c
	$(Q)$(link_command) $(wrapped:%=-Wl,--wrap=$(prefix)%) $< $(image_objects) $(libraries) \
	    $(linked_source) $(LINKED_DATA:%=-DLINKED_DATA='"%"') -o $@.part
	@mv $@.part $@

# Never run: it holds what the scheme's main operations reach and nothing else, to be measured.
$(IMAGE_DIR)/footprint.elf: $(scheme_objects) $(link_script) $(IMAGE_DIR)/link
	$(Q)$(link_command) -nostartfiles -Wl,-e,0,--unresolved-symbols=ignore-all \
	    $(addprefix -u ,$(entry_points)) $(scheme_objects) -o $@.part
	@mv $@.part $@

# What the host records about the image.
define description
toolchain = $(toolchain)
flags = $(code_flags)
prefix = $(prefix)
folders = $(scheme_dirs)
sources = $(scheme_sources)
objects = $(image_objects)
link_script = $(link_script)
link_flags = $(link_flags)
extra_inputs = $(extra_inputs)
endef
$(call remember,$(IMAGE_DIR)/description,$(description))

firmware: $(ELF_DIR)/firmware.elf $(IMAGE_DIR)/footprint.elf
	@echo $<
