/* The part of QEMU's plugin interface that we use. Debian's qemu-user has no header for it. */
#ifndef SIM_AARCH64_QEMU_API_H
#define SIM_AARCH64_QEMU_API_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t plugin_id;
typedef struct qemu_block qemu_block;
typedef struct qemu_instruction qemu_instruction;

enum { READS_NO_REGISTERS = 0, LOADS_AND_STORES = 3 };

typedef void translation_hook(plugin_id, qemu_block *);
typedef void execution_hook(unsigned cpu, void *data);
typedef void access_hook(unsigned cpu, uint32_t kind, uint64_t address, void *data);
typedef void system_call_hook(plugin_id, unsigned cpu, int64_t number, uint64_t, uint64_t, uint64_t,
                              uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);

void qemu_plugin_register_vcpu_tb_trans_cb(plugin_id, translation_hook *);
void qemu_plugin_register_vcpu_syscall_cb(plugin_id, system_call_hook *);
void qemu_plugin_register_vcpu_tb_exec_cb(qemu_block *, execution_hook *, int flags, void *data);
void qemu_plugin_register_vcpu_mem_cb(qemu_instruction *, access_hook *, int flags, int accesses,
                                      void *data);
size_t qemu_plugin_tb_n_insns(const qemu_block *);
uint64_t qemu_plugin_tb_vaddr(const qemu_block *);
qemu_instruction *qemu_plugin_tb_get_insn(const qemu_block *, size_t index);

/* What a plugin defines. */
extern int qemu_plugin_version;
int qemu_plugin_install(plugin_id id, const void *about_qemu, int argc, char **argv);

#endif
