/* A decoded Thumb instruction. Many encodings share one operation: `mov` is an ORR with the
 * register ZERO, `cmp` is a SUB into DISCARD, and `push` is a STORE_MULTIPLE. */
#ifndef SIM_INSTRUCTION_H
#define SIM_INSTRUCTION_H

#include "bits.h"

/* Register numbers. The last three exist only here. */
enum { SP = 13, LR, PC, ZERO, ONES, DISCARD };

/* The size of a register file, so that the number of a float register is a valid index too. */
enum { REGISTERS = 32 };

// clang-format off
typedef enum {
    OP_UNDECODED,
    OP_UNDEFINED,

    /* d = n op operand */
    OP_AND, OP_BIC, OP_ORR, OP_ORN, OP_EOR, OP_ADD, OP_SUB, OP_RSB, OP_ADC, OP_SBC,
    OP_SHIFT,            /* d = n shifted by register m */
    OP_INSERT,           /* d = n, with the bits `keep` taken from m rotated by `rotation` */
    OP_EXTRACT_UNSIGNED, /* d = n + the low `width` bits of m rotated by `rotation` */
    OP_EXTRACT_SIGNED,
    OP_SATURATE,         /* d = operand, clamped to `width` bits */
    OP_REV, OP_REV16, OP_REVSH, OP_RBIT, OP_CLZ,
    OP_MUL, OP_MLA, OP_MLS, /* d = a +- n * m */
    OP_MULL, OP_MLAL,       /* d is the low word and a the high word */
    OP_DIVIDE,

    /* The address is n + (m << amount) + imm. Afterwards, register `updated` = n + step. */
    OP_LOAD_WORD, OP_LOAD_NARROW, OP_LOAD_PC, OP_STORE_WORD, OP_STORE_NARROW, /* d, `width` bytes */
    OP_LOAD_DUAL, OP_STORE_DUAL,                                             /* d and a */
    OP_LOAD_MULTIPLE, OP_STORE_MULTIPLE,                                     /* the set `keep` */
    OP_LOAD_EXCLUSIVE, OP_STORE_EXCLUSIVE,                                   /* status in a */
    OP_LOAD_FLOAT, OP_STORE_FLOAT, /* `width` registers from d; a list if `variant` */
    OP_TABLE_BRANCH,

    OP_BRANCH,         /* to imm if `variant`, a condition, holds */
    OP_BRANCH_IF_ZERO, /* to imm if n is zero, or with `variant` if it is not */
    OP_CALL,           /* to imm */
    OP_JUMP,           /* to n + m */
    OP_EXCHANGE, OP_CALL_REGISTER, /* to m */

    OP_IT, OP_NOP, OP_BARRIER, OP_CLREX, OP_WAIT, OP_SVC, OP_BKPT, OP_CPS, OP_MRS, OP_MSR,

    /* The Cortex-M4's DSP extension. X and Y below pick the top halves of n and m. */
    OP_PARALLEL,      /* `variant` is the encoding's op1 and `amount` its op2 */
    OP_SELECT,
    OP_SATURATING_ADD, /* d = m +- n; X doubles n and Y subtracts */
    OP_SATURATE_HALVES, OP_EXTEND_HALVES, OP_SUM_DIFFERENCES,
    OP_PACK,            /* the operand's top half over n's bottom half; X: the other way */
    OP_MUL_HALVES,      /* smlaxy */
    OP_MUL_WORD_HALF,   /* smlawy */
    OP_MUL_DUAL,        /* smlad; X subtracts and Y swaps the halves of m */
    OP_MUL_HIGH,        /* smmla; X subtracts and Y rounds */
    OP_MLAL_HALVES, OP_MLAL_DUAL, OP_UMAAL, /* d is the low word and a the high word */

    /* The Cortex-M4's FPU. First the moves: `width` core registers d and a, float registers from n. */
    OP_TO_FLOAT, OP_FROM_FLOAT, OP_VMRS, OP_VMSR,
    /* Then arithmetic, where d, n and m are float registers. */
    OP_VMOV, OP_VMOV_IMMEDIATE, OP_VABS, OP_VNEG, OP_VSQRT, OP_VADD, OP_VSUB, OP_VDIV,
    OP_VMUL, OP_VMLA, OP_VFMA, /* X negates the product and Y negates d */
    OP_VCMP,                   /* X: with zero; Y: any NaN is invalid */
    OP_VCVT_TO_FIXED,          /* `width` bits, `amount` after the point; X rounds as FPSCR says */
    OP_VCVT_FROM_FIXED,
    OP_VCVT_TO_HALF, OP_VCVT_FROM_HALF, /* X: the top half */
} operation;
// clang-format on

enum { FIRST_DSP = OP_PARALLEL, FIRST_FPU = OP_TO_FLOAT };
enum { VARIANT_Y = 1, VARIANT_X = 2 };
enum { CONDITION_ALWAYS = 14 };

/* Ordered so that flags are set when this exceeds "inside an IT block". */
enum { FLAGS_NEVER, FLAGS_OUTSIDE_IT, FLAGS_ALWAYS };

/* What the timing of the next instruction depends on. */
typedef struct {
    enum __attribute__((packed)) { UNIT_OTHER, UNIT_ALU, UNIT_LOAD, UNIT_STORE, UNIT_BURST } unit;
    uint8_t size;     /* 2 or 4 bytes */
    uint16_t results; /* the set of core registers that get a result */
} footprint;

typedef struct {
    uint8_t op;
    uint8_t d, n, m, a, updated; /* registers; unused ones are ZERO or DISCARD */
    uint8_t flags;
    uint8_t shift, amount; /* how m is shifted */
    uint8_t width, variant;
    bool is_signed;
    footprint footprint;
    uint16_t address_registers;
    int16_t step;
    /* The same shift as a rotation and two masks, so that it takes no branch: see operand_of. */
    uint8_t rotation;
    bool is_plain; /* see plain_result */
    uint32_t keep, imm;
} instruction;

/* The second operand, given the value of m. For an immediate, m is ONES and `keep` is 0. */
INLINE uint32_t shifted(const instruction *i, uint32_t m) {
    return (rotate_right(m, i->rotation) & i->keep) | (sign_mask(m) & i->imm);
}

INLINE uint32_t operand_of(const instruction *i, uint32_t m, bool carry) {
    return UNLIKELY(i->shift == RRX) ? (uint32_t)carry << 31 | m >> 1 : shifted(i, m);
}

INLINE bool is_wide(uint32_t first_halfword) {
    return first_halfword >= 0xe800;
}

/* `second` is ignored for a 16-bit instruction. */
instruction decode(uint32_t address, uint16_t first, uint16_t second);

/* Whether a Cortex-M3 lacks the instruction. */
bool needs_m4(const instruction *i);

#endif
