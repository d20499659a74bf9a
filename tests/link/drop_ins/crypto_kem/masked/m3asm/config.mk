elf/crypto_kem_masked_m3asm_%.elf: CPPFLAGS += -DWORDS=4
