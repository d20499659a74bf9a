# make OUT=<dir> builds <dir>/avr.
OUT ?= ../../build/sim/avr
CFLAGS ?= -O2 -g
FLAGS := -std=gnu11 -Wall -Wextra $(if $(filter 1,$(WERROR)),-Werror) -I. -I../common

vpath %.c ../common
OBJECTS := $(patsubst %.c,$(OUT)/avr.objects/%.o,$(notdir $(wildcard *.c ../common/*.c)))

# The static libsimavr runs faster than the shared one.
$(OUT)/avr: $(OBJECTS)
	$(CC) $(CFLAGS) $^ -l:libsimavr.a -o $@.tmp && mv $@.tmp $@

$(OUT)/avr.objects/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

-include $(OBJECTS:.o=.d)
