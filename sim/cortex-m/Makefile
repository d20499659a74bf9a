# make OUT=<dir> builds <dir>/cortex-m.
OUT ?= ../../build/sim/cortex-m
CFLAGS ?= -O2
# The tests link these objects into a shared library. The FPU needs each product rounded by itself.
FLAGS := -std=c11 -D_POSIX_C_SOURCE=200809L -Wall -Wextra $(if $(filter 1,$(WERROR)),-Werror) \
         -I. -I../common -fPIC -fvisibility=hidden -ffp-contract=off

vpath %.c ../common
OBJECTS := $(patsubst %.c,$(OUT)/cortex-m.objects/%.o,$(notdir $(wildcard *.c ../common/*.c)))

$(OUT)/cortex-m: $(OBJECTS)
	$(CC) $(CFLAGS) $^ -lm -o $@.tmp && mv $@.tmp $@

$(OUT)/cortex-m.objects/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

-include $(OBJECTS:.o=.d)
