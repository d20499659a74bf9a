# Reads the manifests of a family and a variant, and finds the sources that they choose.

schemes_of = $(shell sed -n 's/^schemes *=//p' $1)
families := $(wildcard crypto_*/*/family.mk)
family_manifest := $(foreach f,$(families),$(if $(filter $(SCHEME),$(call schemes_of,$f)),$f))
ifeq ($(strip $(family_manifest)),)
$(error unknown SCHEME '$(SCHEME)'. Choose from: $(call schemes_of,$(families)))
endif
family_dir := $(patsubst %/family.mk,%,$(strip $(family_manifest)))

VARIANT_DIR := $(or $(VARIANT_DIR),$(family_dir)/$(VARIANT))
ifeq ($(wildcard $(VARIANT_DIR)/variant.mk),)
$(error unknown VARIANT '$(VARIANT)'. Choose from: \
        $(patsubst $(family_dir)/%/variant.mk,%,$(wildcard $(family_dir)/*/variant.mk)))
endif

include $(family_dir)/family.mk
keys := $(seams) options cores firmware entry_points
$(foreach key,$(keys),$(eval chosen_$(key) :=)$(eval $(call settle,$(key))))
include $(VARIANT_DIR)/variant.mk
$(foreach key,$(keys),$(eval $(call settle,$(key))))

ifeq ($(filter all $(core),$(chosen_cores)),)
$(error $(VARIANT) does not run on $(PLATFORM): its cores are $(chosen_cores))
endif

# A variant outside the tree finds its neighbours first, and then the family's folders.
places = $(if $(filter common/%,$1),$1,$(dir $(VARIANT_DIR))$1 $(family_dir)/$1)
locate = $(or $(firstword $(wildcard $(call places,$1))),$(error $(VARIANT) needs '$1': no such folder))
unique = $(if $1,$(firstword $1) $(call unique,$(filter-out $(firstword $1),$1)))

scheme_dirs := $(call unique,$(foreach seam,$(seams),$(foreach d,$(chosen_$(seam)),$(call locate,$d))) \
               $(family_dir)/core common)
scheme_sources := $(call sources_in,$(scheme_dirs))
firmware_dirs := firmware/$(notdir $(family_dir)) $(addprefix firmware/,$(chosen_firmware))

entry_points := $(addprefix $(prefix),$(or $(chosen_entry_points),keypair sign open enc dec))
macros := PQMCU_SCHEME_$(shell echo '$(SCHEME)' | tr 'a-z-' 'A-Z_')=1 $(chosen_options)
include_dirs := $(scheme_dirs)
