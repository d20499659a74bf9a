# Reads the manifests of a family and a variant, and finds the sources that they choose.

ifdef IMPLEMENTATION_PATH
VARIANT := $(notdir $(IMPLEMENTATION_PATH:%/=%))
SCHEME := $(notdir $(patsubst %/,%,$(dir $(IMPLEMENTATION_PATH:%/=%))))
endif
ifeq ($(and $(SCHEME),$(VARIANT)),)
$(error name an image: SCHEME=ml-dsa-44 VARIANT=ref, or \
        IMPLEMENTATION_PATH=crypto_sign/ml-dsa-44/ref)
endif

schemes_of = $(shell sed -n 's/^schemes *=//p' $1)
families := $(wildcard crypto_*/*/family.mk)
family_manifest := $(foreach f,$(families),$(if $(filter $(SCHEME),$(call schemes_of,$f)),$f))
ifeq ($(strip $(family_manifest)),)
$(error unknown SCHEME '$(SCHEME)'. Choose from: $(call schemes_of,$(families)))
endif
family_dir := $(patsubst %/family.mk,%,$(strip $(family_manifest)))

VARIANT_DIR ?= $(family_dir)/$(VARIANT)
ifeq ($(wildcard $(VARIANT_DIR)/variant.mk),)
$(error unknown VARIANT '$(VARIANT)'. Choose from: \
        $(patsubst $(family_dir)/%/variant.mk,%,$(wildcard $(family_dir)/*/variant.mk)))
endif

# Within a manifest `key.core` wins over `key`, and either form in the variant's wins over both in
# the family's. So each is settled into chosen_<key>, and forgotten, before the next is read.
written = $(filter file,$(origin $1))
define settle
chosen_$1 := $(if $(call written,$1.$(core)),$($1.$(core)),$(if $(call written,$1),$($1),$(chosen_$1)))
undefine $1
undefine $1.$(core)
endef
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
sources_in = $(foreach d,$1,$(sort $(wildcard $d/*.c $d/*.S)))

scheme_dirs := $(call unique,$(foreach seam,$(seams),$(foreach d,$(chosen_$(seam)),$(call locate,$d))) \
               $(family_dir)/core common)
scheme_sources := $(call sources_in,$(scheme_dirs))
firmware_dirs := firmware/$(notdir $(family_dir)) $(addprefix firmware/,$(chosen_firmware))

prefix := pqmcu_$(subst -,_,$(SCHEME)_$(VARIANT))_
entry_points := $(addprefix $(prefix),$(or $(chosen_entry_points),keypair sign open enc dec))
scheme_macro := PQMCU_SCHEME_$(shell echo '$(SCHEME)' | tr 'a-z-' 'A-Z_')
hash := \#
define newline


endef
macro = $(newline)$(hash)define $(subst =, ,$1)
config_h := /* $(SCHEME), $(VARIANT): written by the build from the variant's manifest. */$(subst \
            $() $(newline),$(newline),$(foreach m,PQMCU_PREFIX=$(prefix) $(scheme_macro)=1 $(chosen_options),$(call macro,$m)))
