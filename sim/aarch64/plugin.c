/* A plugin for qemu-aarch64 that counts the instructions between the firmware's two requests.
 *
 * With the argument trace=FILE it also appends each such window to FILE, in 64-bit words: one for
 * every straight run of instructions (its length << 32 | its address), then 0. With accesses=on,
 * each run is followed by the addresses of its loads and stores, which have the top bit set. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "fail.h"
#include "qemu_api.h"
#include "requests.h"

/* So that an endless loop does not fill the disk. */
#define MAX_TRACED_INSTRUCTIONS 500000000

int qemu_plugin_version = 1;

static FILE *trace;
static bool follows_accesses, counting;
static uint64_t count;

static void append(uint64_t word) {
    fwrite_unlocked(&word, sizeof word, 1, trace);
}

/* A block ends at every branch and system call, so one that starts runs to its end. */
static void on_block(unsigned cpu, void *data) {
    const uint64_t run = (uintptr_t)data;
    if (counting) {
        count += run >> 32;
        if (trace) {
            if (count > MAX_TRACED_INSTRUCTIONS) {
                fail(EXIT_STOPPED, "a trace is limited to %d instructions",
                     MAX_TRACED_INSTRUCTIONS);
            }
            append(run);
        }
    }
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *data) {
    if (counting && trace) {
        append(UINT64_C(1) << 63 | address);
    }
}

static void on_translation(plugin_id id, qemu_block *block) {
    const uint64_t length = qemu_plugin_tb_n_insns(block);
    const uint64_t run = length << 32 | (uint32_t)qemu_plugin_tb_vaddr(block);
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, READS_NO_REGISTERS, (void *)run);
    for (size_t i = 0; follows_accesses && i < length; i++) {
        qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), on_access,
                                         READS_NO_REGISTERS, LOADS_AND_STORES, NULL);
    }
}

static void on_system_call(plugin_id id, unsigned cpu, int64_t number, uint64_t file, uint64_t x1,
                           uint64_t x2, uint64_t x3, uint64_t x4, uint64_t x5, uint64_t x6,
                           uint64_t x7) {
    if (number == REQUEST_START) {
        counting = true;
        count = 0;
    } else if (number == REQUEST_STOP) {
        counting = false;
        if (trace) {
            append(0);
            if (fflush(trace) != 0 || ferror(trace)) {
                fail(EXIT_STOPPED, "cannot write the trace");
            }
        }
        if (write((int)file, &count, sizeof count) != sizeof count) {
            fail(EXIT_STOPPED, "cannot give the firmware its count");
        }
    }
}

int qemu_plugin_install(plugin_id id, const void *about_qemu, int argc, char **argv) {
    static const char TRACE[] = "trace=";
    for (int i = 0; i < argc; i++) {
        if (strcmp(argv[i], "accesses=on") == 0) {
            follows_accesses = true;
        } else if (strncmp(argv[i], TRACE, strlen(TRACE)) != 0) {
            fail(EXIT_USAGE, "the plugin takes trace=FILE and accesses=on, not '%s'", argv[i]);
        } else if (!(trace = fopen(argv[i] + strlen(TRACE), "ab"))) {
            fail(EXIT_USAGE, "cannot append to %s", argv[i] + strlen(TRACE));
        }
    }
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
    return 0;
}
