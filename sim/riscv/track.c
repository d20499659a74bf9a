/* The rules for RV32IMC on the CV32E40P, where only branches, addresses and division take a time
 * that depends on data. Compressed instructions arrive expanded. */
#include "track.h"

#include "bus.h"
#include "fail.h"
#include "secrets.h"

/* rtl/cv32e40p_register_file.sv and rtl/ntt_unit.sv */
enum { FIRST_STATE_REGISTER = 14, ROUND_BITS = 0x3e, ROUND_ZERO = -2047 };
enum { UNIT_COMMAND = 0x30000000, UNIT_WORK = 0x30002000, UNIT_END = 0x30010000, UNIT_CLEAR = 16 };

struct tracker {
    secrets *s;
    const core_state *core;
    unsigned loading; /* the register of the last instruction, if that was a load */
    uint32_t loading_from;
};

/* The last instruction's load is the one result that the core's registers may still lack. */
static uint32_t read_register(const void *context, unsigned number) {
    const tracker *t = context;
    return number && number == t->loading ? bus_peek(t->loading_from) : t->core->registers[number];
}

tracker *tracker_new(const options *chosen, const calls *stack, const core_state *core) {
    static const char *const names[FIRST_F_REGISTER] = {
        "zero", "ra", "sp", "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",
        "a1",   "a2", "a3", "a4", "a5",  "a6",  "a7", "s2", "s3", "s4", "s5",
        "s6",   "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"};
    static const register_model model = {FIRST_F_REGISTER, 4, names, read_register};
    tracker *t = allocate(1, sizeof *t);
    t->core = core;
    t->s = secrets_new(chosen, stack, &model, t);
    return t;
}

typedef struct {
    uint32_t value, mask;
} operand;

/* The secret bits of the result. `other` is bit 30 of the instruction: sub for add, sra for srl. */
static uint32_t alu(unsigned kind, bool other, operand a, operand b) {
    unsigned shift = b.value % 32;
    uint32_t secret_shift = whole(b.mask % 32);
    switch (kind) {
    case 0:
        return (uint32_t)secret_sum(a.value, a.mask, other ? ~b.value : b.value, b.mask, other, 0);
    case 1: return a.mask << shift | secret_shift;
    case 4: return a.mask | b.mask;
    case 5: return (other ? (uint32_t)((int32_t)a.mask >> shift) : a.mask >> shift) | secret_shift;
    case 6: return secret_and(~a.value, a.mask, ~b.value, b.mask);
    case 7: return secret_and(a.value, a.mask, b.value, b.mask);
    default: return (a.mask | b.mask) != 0; /* slt and sltu */
    }
}

/* The NTT unit counts as one word of memory, at UNIT_WORK: secret from the first secret that goes
 * in until it is cleared. So what an operation leaves in it is a residue like any other. */
static bool in_unit(uint32_t address) {
    return address >= UNIT_COMMAND && address < UNIT_END;
}

static uint32_t load(const secrets *s, uint32_t address, unsigned kind) {
    unsigned width = 1u << kind % 4, unused = 32 - 8 * width;
    uint32_t mask = shadow_read(&s->memory, in_unit(address) ? UNIT_WORK : address, width);
    return kind < 4 ? (uint32_t)((int32_t)(mask << unused) >> unused) : mask;
}

static void store(secrets *s, uint32_t pc, uint32_t address, unsigned kind, operand data) {
    if (!in_unit(address)) {
        shadow_write(&s->memory, address, 1u << kind, data.mask);
    } else if (data.mask && address < UNIT_WORK) {
        secrets_report(s, LEAK_BRANCH, pc); /* settings and commands steer the unit */
    } else if (data.mask || (address == UNIT_COMMAND && data.value & UNIT_CLEAR)) {
        shadow_write(&s->memory, UNIT_WORK, 4, whole(data.mask));
    }
}

static void keccak_round(secrets *s) {
    uint32_t any = 0;
    for (unsigned n = FIRST_STATE_REGISTER; n < REGISTERS; n++) {
        any |= s->registers[n];
    }
    for (unsigned n = FIRST_STATE_REGISTER; n < REGISTERS; n++) {
        s->registers[n] = whole(any);
    }
}

static void forbid(secrets *s, uint32_t mask, leak kind, uint32_t pc) {
    if (mask) {
        secrets_report(s, kind, pc);
    }
}

void track(tracker *t) {
    secrets *s = t->s;
    const uint32_t pc = t->core->pc, bits = t->core->instruction, opcode = bits & 0x7f;
    secrets_reach(s, pc, t->core->compressed ? 2 : 4);
    secrets_ran(s, pc);

    const unsigned kind = bits >> 12 & 7, rs1 = bits >> 15 & 31;
    const unsigned rs2 = (bits >> 20 & 31) + (opcode == STORE_FP ? FIRST_F_REGISTER : 0);
    const unsigned rd = (bits >> 7 & 31) + (opcode == LOAD_FP ? FIRST_F_REGISTER : 0);
    const operand a = {t->core->registers[rs1], s->registers[rs1]};
    const operand b = {t->core->registers[rs2], s->registers[rs2]};
    const operand immediate = {(uint32_t)((int32_t)bits >> 20), 0};
    const bool other = bits >> 30 & 1;

    t->loading = 0;
    switch (opcode) {
    case LOAD:
    case LOAD_FP:
        forbid(s, a.mask, LEAK_ADDRESS, pc);
        t->loading = rd;
        t->loading_from = a.value + immediate.value;
        s->registers[rd] = load(s, t->loading_from, kind) | whole(a.mask);
        break;
    case STORE:
    case STORE_FP:
        forbid(s, a.mask, LEAK_ADDRESS, pc);
        store(s, pc, a.value + (immediate.value & ~31u) + rd, kind, b);
        break;
    case OP_IMM:
        if (rd == 0 && (immediate.value & ~(uint32_t)ROUND_BITS) == (uint32_t)ROUND_ZERO) {
            keccak_round(s);
        }
        s->registers[rd] = alu(kind, other && kind == 5, a, immediate);
        break;
    case OP:
        if (bits >> 25 & 1) { /* mul, then the three high products, then division */
            forbid(s, kind >= 4 ? a.mask | b.mask : 0, LEAK_DIVISION, pc);
            s->registers[rd] = kind == 0 ? upwards(a.mask | b.mask) : whole(a.mask | b.mask);
        } else {
            s->registers[rd] = alu(kind, other, a, b);
        }
        break;
    case BRANCH:
        forbid(s, kind < 2 ? secret_zero(a.value ^ b.value, a.mask | b.mask) : a.mask | b.mask,
               LEAK_BRANCH, pc);
        break;
    case JALR: forbid(s, a.mask, LEAK_BRANCH, pc); /* fall through */
    case JAL:
    case LUI:
    case AUIPC:
    case SYSTEM: s->registers[rd] = 0; break;
    }
    s->registers[0] = 0;
}
