# make OUT=<dir> builds <dir>/aarch64, a plugin for qemu-aarch64.
OUT ?= ../../build/sim/aarch64
CFLAGS ?= -O2 -g
# QEMU fixes the parameters of each hook.
FLAGS := -std=c11 -D_DEFAULT_SOURCE -Wall -Wextra -Wno-unused-parameter \
         $(if $(filter 1,$(WERROR)),-Werror) -I../common -fPIC -shared
SOURCES := plugin.c ../common/fail.c

$(OUT)/aarch64: $(SOURCES) $(wildcard *.h) ../common/fail.h Makefile
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(CFLAGS) $(SOURCES) -o $@.tmp && mv $@.tmp $@
