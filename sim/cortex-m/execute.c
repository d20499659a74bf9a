/* The interpreter's loop. An instruction is decoded once, when it is first reached. */
#include <stdlib.h>

#include "abi.h"
#include "access.h"
#include "alu.h"
#include "armv6m.h"
#include "dsp.h"
#include "exception.h"
#include "fpu.h"
#include "stalls.h"
#include "system.h"
#include "track.h"

/* NULL if the core has the instruction. */
static const char *objection_to(const cpu *c, const instruction *i) {
    if (i->op == OP_UNDEFINED) {
        return "undefined";
    }
    if (c->chip->is_m0plus) {
        return is_in_armv6m(i) ? NULL : "a Cortex-M0+ lacks the Armv7-M";
    }
    return !c->is_m4 && needs_m4(i) ? "a Cortex-M3 lacks the Cortex-M4" : NULL;
}

static instruction fetch_and_decode(cpu *c, uint32_t pc) {
    uint16_t first = (uint16_t)bus_read(c, pc, 2);
    uint16_t second = is_wide(first) ? (uint16_t)bus_read(c, pc + 2, 2) : 0;
    instruction i = decode(pc, first, second);
    const char *objection = objection_to(c, &i);
    if (objection) {
        cpu_fault(c, "usage fault: %s instruction 0x%04x", objection,
                  is_wide(first) ? (uint32_t)first << 16 | second : first);
    }
    return i;
}

INLINE const instruction *instruction_in_ram(cpu *c, uint32_t pc) {
    uint32_t offset = ram_offset(c, pc, 2);
    if (UNLIKELY(offset >= c->ram_size)) {
        cpu_fault(c, "bus fault: no code at 0x%08x", pc);
    }
    uint32_t encoding = little_endian(c->ram + offset, 4);
    ram_instruction *known = &c->decoded_in_ram[pc / 2 % RAM_INSTRUCTIONS];
    if (UNLIKELY(known->pc != pc || known->encoding != encoding ||
                 known->decoded.op == OP_UNDECODED)) {
        *known = (ram_instruction){pc, encoding, fetch_and_decode(c, pc)};
    }
    return &known->decoded;
}

INLINE const instruction *instruction_in_flash(cpu *c, uint32_t pc) {
    instruction *i = &c->decoded[(pc - FLASH_START) / 2];
    if (UNLIKELY(i->op == OP_UNDECODED)) {
        *i = fetch_and_decode(c, pc);
    }
    return i;
}

/* Faults at the branch, not at its target, so that the report names the function to blame. Returns
 * the halfword at the target. */
__attribute__((noinline)) static uint32_t jump_to_ram(cpu *c, uint32_t target) {
    if (ram_offset(c, target, 2) >= c->ram_size) {
        cpu_fault(c, "bus fault: branch to 0x%08x", target);
    }
    if (!can_stall(c, c->pc)) {
        c->next_event = 0;
    }
    return bus_read(c, target, 2);
}

INLINE unsigned jump(cpu *c, uint32_t *next, uint32_t target) {
    uint32_t offset = target - FLASH_START;
    *next = target;
    return time_branch_target(target, UNLIKELY(offset >= c->flash_size)
                                          ? jump_to_ram(c, target)
                                          : little_endian(c->flash + offset, 2));
}

/* A jump whose lowest bit must say "Thumb", and which may end an exception. */
INLINE unsigned exchange(cpu *c, uint32_t *next, uint32_t target) {
    if (UNLIKELY(c->exception && target >> 28 == 0xf)) {
        *next = exception_return(c, target);
        return EXCEPTION_CYCLES;
    }
    if (UNLIKELY(!(target & 1))) {
        cpu_fault(c, "usage fault: branch to 0x%08x, which is not Thumb code", target);
    }
    return jump(c, next, target - 1);
}

static void sleep_until_interrupt(cpu *c) {
    uint64_t wake = systick_update(c);
    if (!c->systick.pending) {
        if (wake == UINT64_MAX) {
            cpu_fault(c, "wfi with no interrupt to wake the core");
        }
        c->cycles = wake - 1;
    }
}

/* Semihosting's SYS_EXIT lets a program end the simulation. Any other breakpoint is a fault. */
_Noreturn static void breakpoint(cpu *c, const instruction *i) {
    enum { SEMIHOSTING = 0xab, SYS_EXIT = 0x18, APPLICATION_EXIT = 0x20026 };
    if (i->imm != SEMIHOSTING || c->r[0] != SYS_EXIT) {
        cpu_fault(c, "hard fault: breakpoint");
    }
    if (c->r[1] != APPLICATION_EXIT) {
        cpu_fault(c, "the program failed");
    }
    exit(EXIT_SUCCESS);
}

/* Returns the cycles. `next` holds the following instruction's address, and a branch changes it. */
INLINE unsigned execute(cpu *c, const instruction *i, bool flags, uint32_t *next) {
    uint32_t *r = c->r, n = r[i->n];
    unsigned cycles;
    switch ((operation)i->op) {
    case OP_AND: logical(c, i, n & operand(c, i), flags); return 1;
    case OP_BIC: logical(c, i, n & ~operand(c, i), flags); return 1;
    case OP_ORR: logical(c, i, n | operand(c, i), flags); return 1;
    case OP_ORN: logical(c, i, n | ~operand(c, i), flags); return 1;
    case OP_EOR: logical(c, i, n ^ operand(c, i), flags); return 1;
    case OP_ADD: add(c, i, n, operand(c, i), false, flags); return 1;
    case OP_ADC: add(c, i, n, operand(c, i), c->c, flags); return 1;
    case OP_SUB: add(c, i, n, ~operand(c, i), true, flags); return 1;
    case OP_SBC: add(c, i, n, ~operand(c, i), c->c, flags); return 1;
    case OP_RSB: add(c, i, ~n, operand(c, i), true, flags); return 1;
    case OP_SHIFT: shift_by_register(c, i, flags); return 1;
    case OP_INSERT: r[i->d] = (n & ~i->keep) | rearrange(i, OP_INSERT, r[i->m]) | i->imm; return 1;
    case OP_EXTRACT_UNSIGNED: r[i->d] = n + rearrange(i, OP_EXTRACT_UNSIGNED, r[i->m]); return 1;
    case OP_EXTRACT_SIGNED: r[i->d] = n + rearrange(i, OP_EXTRACT_SIGNED, r[i->m]); return 1;
    case OP_REV:
    case OP_REV16:
    case OP_REVSH:
    case OP_RBIT: r[i->d] = rearrange(i, i->op, r[i->m]); return 1;
    case OP_CLZ: r[i->d] = leading_zeros(r[i->m]); return 1;
    case OP_SATURATE:
        r[i->d] = saturate((int32_t)operand(c, i), i->width, i->is_signed, &c->q);
        return 1;
    case OP_MUL: set_result(c, i, n * r[i->m], flags); return 1;
    case OP_MLA: r[i->d] = r[i->a] + n * r[i->m]; return time_multiply_accumulate(c);
    case OP_MLS: r[i->d] = r[i->a] - n * r[i->m]; return time_multiply_accumulate(c);
    case OP_MULL: return long_multiply(c, i, 0);
    case OP_MLAL: return long_multiply(c, i, long_accumulator(c, i));
    case OP_DIVIDE: return divide(c, i);

    case OP_LOAD_WORD: return load(c, i, 4);
    case OP_LOAD_NARROW: return load(c, i, i->width);
    case OP_STORE_WORD: return store(c, i, 4);
    case OP_STORE_NARROW: return store(c, i, i->width);
    case OP_LOAD_DUAL: return transfer_dual(c, i, false);
    case OP_STORE_DUAL: return transfer_dual(c, i, true);
    case OP_STORE_MULTIPLE: return transfer_multiple(c, i, true);
    case OP_LOAD_MULTIPLE:
        cycles = transfer_multiple(c, i, false);
        return bit(i->keep, PC) ? cycles + LOAD_PC_CYCLES + exchange(c, next, r[PC]) : cycles;
    case OP_LOAD_PC:
        cycles = load(c, i, 4);
        return cycles + LOAD_PC_CYCLES + exchange(c, next, r[PC]);
    case OP_LOAD_EXCLUSIVE:
    case OP_STORE_EXCLUSIVE: return transfer_exclusive(c, i);
    case OP_LOAD_FLOAT: fpu_activate(c); return transfer_floats(c, i, false);
    case OP_STORE_FLOAT: fpu_activate(c); return transfer_floats(c, i, true);
    case OP_TABLE_BRANCH:
        cycles = TABLE_BRANCH_CYCLES + time_transfer(c, address_of(c, i), false, false);
        return cycles + jump(c, next, r[PC] + 2 * bus_read(c, address_of(c, i), i->width));

    case OP_BRANCH:
        return condition_holds(c, i->variant) ? BRANCH_CYCLES + jump(c, next, i->imm) : 1;
    case OP_BRANCH_IF_ZERO:
        return (n == 0) != i->variant ? BRANCH_CYCLES + jump(c, next, i->imm) : 1;
    case OP_CALL: r[LR] = *next | 1; return BRANCH_CYCLES + jump(c, next, i->imm);
    case OP_JUMP: return REGISTER_BRANCH_CYCLES + jump(c, next, (n + r[i->m]) & ~1u);
    case OP_EXCHANGE: return REGISTER_BRANCH_CYCLES + exchange(c, next, r[i->m]);
    case OP_CALL_REGISTER:
        cycles = REGISTER_BRANCH_CYCLES + exchange(c, next, r[i->m]);
        r[LR] = c->pc + 3;
        return cycles;

    case OP_IT: c->it = (uint8_t)i->imm; return time_it(c);
    case OP_NOP: return 1;
    case OP_BARRIER: return i->imm ? REGISTER_BRANCH_CYCLES : 1; /* isb refills the pipeline */
    case OP_CLREX: c->exclusive = false; return 1;
    case OP_WAIT: sleep_until_interrupt(c); return 1;
    case OP_SVC: *next = exception_enter(c, EXCEPTION_SVCALL, *next); return EXCEPTION_CYCLES;
    case OP_BKPT: breakpoint(c, i);
    case OP_CPS:
    case OP_MRS:
    case OP_MSR: special_register_execute(c, i); return 1;
    default: return i->op >= FIRST_FPU ? fpu_execute(c, i) : dsp_execute(c, i);
    }
}

/* Moves the IT block on, and says whether its present instruction runs. */
INLINE bool advance_it(cpu *c) {
    bool runs = condition_holds(c, c->it >> 4);
    c->it = c->it & 7 ? (c->it & 0xe0) | (c->it << 1 & 0x1f) : 0;
    return runs;
}

typedef enum { WITHOUT_STALLS, WITH_STALLS, OF_THE_M0PLUS } timing_model;

/* Executes or skips an instruction that is not plain, and returns the next one's address. */
INLINE uint32_t step(cpu *c, const instruction *i, timing_model timing) {
    uint32_t next = c->pc + i->footprint.size;
    bool in_it = c->it;
    c->r[PC] = c->pc + 4;
    if (UNLIKELY(in_it) && !advance_it(c)) {
        c->cycles++;
        c->pipeline.previous = i->footprint;
        c->pipeline.previous.unit = i->footprint.unit == UNIT_ALU ? UNIT_ALU : UNIT_OTHER;
        return next;
    }
    unsigned cycles = i->op == OP_LOAD_WORD    ? load(c, i, 4)
                      : i->op == OP_STORE_WORD ? store(c, i, 4)
                                               : execute(c, i, i->flags > in_it, &next);
    if (timing == OF_THE_M0PLUS) {
        cycles = time_on_m0plus(c, i);
    }
    c->cycles += cycles;
    c->pipeline.previous = i->footprint;
    check_stack(c);
    return next;
}

/* Compiled for each timing model and set of observers, so that a run pays for none that it lacks.
 * Without stalls it runs only code in flash: whatever may leave the flash ends the loop. */
INLINE void run(cpu *c, timing_model timing, calls *stack, profile *counter, secrets *tracked,
                bool checked) {
    bool stalling = timing == WITH_STALLS;
    uint32_t pc = c->pc;
    do {
        uint64_t started = c->cycles;
        bool from_ram = timing != WITHOUT_STALLS && pc - FLASH_START >= c->flash_size;
        const instruction *i = from_ram ? instruction_in_ram(c, pc) : instruction_in_flash(c, pc);
        unsigned stalls = stalling ? stall_for_code(c, i) : 0;
        uint32_t next = pc + 4;
        bool calling = false;
        if (stack) {
            calls_follow(stack, pc, c->r[SP]);
        }
        if (tracked) {
            secrets_reach(tracked, pc, i->footprint.size);
            track(c, i);
        }
        if (i->is_plain && !UNLIKELY(c->it)) {
            c->r[i->d] = plain_result(c, i);
            c->cycles++;
            c->pipeline.previous = i->footprint;
        } else {
            calling = stack && is_call(i) && (!c->it || condition_holds(c, c->it >> 4));
            unsigned words = stalling ? words_moved(c, i) : 0;
            bool watched = checked && abi_concerns(c, i);
            uint32_t address = words || watched ? address_of(c, i) : 0, sp = c->r[SP];
            next = step(c, i, timing);
            if (watched) {
                abi_watch(c, i, address, sp, next);
            }
            if (timing == OF_THE_M0PLUS) {
                calling = calling && !is_far_branch(stack, next);
            }
            stalls += words ? stall_for_data(c, address, words, started + stalls) : 0;
        }
        if (counter) {
            profile_count(counter, pc, c->cycles - started, c->r[SP]);
            profile_count_stalls(counter, stalls);
        }
        if (calling) {
            calls_enter(stack, next, pc + i->footprint.size, c->r[SP]);
        }
        c->pc = pc = next;
    } while (c->cycles < c->next_event && (!stalling || can_stall(c, pc)));
}

/* Each loop is a function of its own, which lets the compiler keep its state in registers. */
#define LOOP(name, ...)                                                                            \
    __attribute__((noinline)) static void name(cpu *c) {                                           \
        run(c, __VA_ARGS__);                                                                       \
    }

LOOP(run_plainly, WITHOUT_STALLS, NULL, NULL, NULL, false)
LOOP(run_profiled, WITHOUT_STALLS, c->calls, c->profile, NULL, false)
LOOP(run_observed, WITHOUT_STALLS, c->calls, c->profile, c->secrets, false)
LOOP(run_stalling, WITH_STALLS, NULL, NULL, NULL, false)
LOOP(run_stalling_observed, WITH_STALLS, c->calls, c->profile, c->secrets, false)
LOOP(run_m0plus, OF_THE_M0PLUS, NULL, NULL, NULL, false)
LOOP(run_m0plus_observed, OF_THE_M0PLUS, c->calls, c->profile, c->secrets, false)
LOOP(run_checked, WITHOUT_STALLS, NULL, NULL, NULL, true)
LOOP(run_m0plus_checked, OF_THE_M0PLUS, NULL, NULL, NULL, true)

static timing_model timing_now(const cpu *c) {
    return c->chip->is_m0plus ? OF_THE_M0PLUS : can_stall(c, c->pc) ? WITH_STALLS : WITHOUT_STALLS;
}

LOOP(run_in_any_way, timing_now(c), c->calls, c->profile, c->secrets, true)

void cpu_run(cpu *c) {
    timing_model timing = timing_now(c);
    if (timing == WITHOUT_STALLS) {
        c->queue.next_pc = NO_PC;
    }
    if (c->conventions && (c->calls || timing == WITH_STALLS)) {
        run_in_any_way(c);
    } else if (c->conventions) {
        (timing == OF_THE_M0PLUS ? run_m0plus_checked : run_checked)(c);
    } else if (timing == OF_THE_M0PLUS) {
        (c->calls ? run_m0plus_observed : run_m0plus)(c);
    } else if (timing == WITH_STALLS) {
        (c->calls ? run_stalling_observed : run_stalling)(c);
    } else if (!c->calls) {
        run_plainly(c);
    } else {
        (c->profile && !c->secrets ? run_profiled : run_observed)(c);
    }
}
