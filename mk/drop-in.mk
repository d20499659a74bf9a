# A self-contained pqm4, pqm3 or PQClean folder. It gets the headers of common/pqm4, on top of the
# Keccak that our own variants use by default.

include crypto_sign/dilithium/family.mk
chosen_keccak :=
$(eval $(call settle,keccak))

kind := $(notdir $(patsubst %/,%,$(dir $(patsubst %/,%,$(dir $(VARIANT_DIR))))))
scheme_dirs := common/pqm4 $(chosen_keccak) common $(VARIANT_DIR)
scheme_sources := $(call sources_in,$(scheme_dirs)) $(sort $(wildcard $(VARIANT_DIR)/*.s)) \
                  firmware/optional/drop_in_footprint.c
firmware_dirs := firmware/drop-in
entry_points := $(addprefix $(prefix),keypair sign open enc dec)
# The folder comes last, so that its headers hide none of ours. Its own sources find them first.
include_dirs := $(scheme_dirs)

# The assembler's own includes are in no dependency file.
extra_inputs := $(wildcard $(addprefix $(VARIANT_DIR)/*.,s i inc mk))

api := $(VARIANT_DIR)/api.h
declares = $(shell grep -cw '[A-Z0-9_]*$1' $(api) | sed 's/^[1-9].*/1/')
namespace := $(shell sed -n 's/.*\(PQCLEAN_[A-Z0-9_]*\)CRYPTO_PUBLICKEYBYTES.*/\1/p' $(api) | head -n 1)
macros := DROP_IN_KEM=$(if $(filter crypto_kem,$(kind)),1,0) \
          DROP_IN_CONTEXTS=$(call declares,crypto_sign_open_ctx) \
          DROP_IN_DETACHED=$(if $(filter falcon%,$(SCHEME)),$(call declares,crypto_sign_verify),0)

# Of a config.mk we take the compiler flags. Its link script is for pqm4's boards.
own_flags := $(shell sed -n 's/^[^$(hash)]*C[P]*FLAGS *+= *//p' /dev/null $(wildcard $(VARIANT_DIR)/config.mk))
code_flags += $(own_flags)
# Its warnings are not ours to mend.
scheme_flags := -w -DMUPQ -DMUPQ_NAMESPACE=$(namespace) $(if $(filter m3,$(core)),-DPQM3) \
                $(if $(filter m4,$(core)),-DPQM4) -Wa,-I$(VARIANT_DIR)
