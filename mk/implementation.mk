# Finds what to build. variant.mk or drop-in.mk then gives its folders, sources and macros.

ifdef IMPLEMENTATION_PATH
VARIANT := $(notdir $(IMPLEMENTATION_PATH:%/=%))
SCHEME := $(notdir $(patsubst %/,%,$(dir $(IMPLEMENTATION_PATH:%/=%))))
VARIANT_DIR ?= $(patsubst %/api.h,%,$(wildcard $(IMPLEMENTATION_PATH:%/=%)/api.h))
endif
ifeq ($(and $(SCHEME),$(VARIANT)),)
$(error name an image: SCHEME=ml-dsa-44 VARIANT=ref, or \
        IMPLEMENTATION_PATH=crypto_sign/ml-dsa-44/ref)
endif

prefix := pqmcu_$(subst .,_,$(subst -,_,$(SCHEME)_$(VARIANT)))_

hash := \#
sources_in = $(foreach d,$1,$(sort $(wildcard $d/*.c $d/*.S)))

# Within a manifest `key.core` wins over `key`, and either form in the variant's wins over both in
# the family's. So each is settled into chosen_<key>, and forgotten, before the next is read.
written = $(filter file,$(origin $1))
define settle
chosen_$1 := $(if $(call written,$1.$(core)),$($1.$(core)),$(if $(call written,$1),$($1),$(chosen_$1)))
undefine $1
undefine $1.$(core)
endef

scheme_flags :=
extra_inputs :=
ifeq ($(notdir $(wildcard $(VARIANT_DIR)/api.h $(VARIANT_DIR)/variant.mk)),api.h)
include mk/drop-in.mk
else
include mk/variant.mk
endif

define newline


endef
macro = $(newline)$(hash)define $(subst =, ,$1)
config_h := /* $(SCHEME), $(VARIANT): written by the build. */$(subst \
            $() $(newline),$(newline),$(foreach m,PQMCU_PREFIX=$(prefix) $(macros),$(call macro,$m)))
