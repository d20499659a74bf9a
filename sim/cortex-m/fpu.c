/* Results are computed exactly, or rounded to odd, in the host's doubles, and then rounded once
 * by `pack`. So they depend on no mode or flag of the host. */
#include "fpu.h"

#include <math.h>
#include <string.h>

#include "timing.h"

#define SIGN 0x80000000
#define FPSCR_WRITABLE 0xf7c0009f
enum { INFINITE = 0x7f800000, QUIET = 0x00400000, DEFAULT_NAN = INFINITE | QUIET };
enum { INVALID = 1, BY_ZERO = 2, OVERFLOWED = 4, UNDERFLOWED = 8, INEXACT = 16, DENORMAL = 128 };
enum { FLUSH_TO_ZERO = 1 << 24, USE_DEFAULT_NAN = 1 << 25, ALTERNATIVE_HALF = 1 << 26 };
typedef enum { TO_NEAREST, UPWARD, DOWNWARD, TOWARD_ZERO } rounding;

typedef struct {
    int fraction_bits, least_exponent; /* of a normal number */
    uint32_t sign, infinity;
} format;

static const format SINGLE = {23, -126, SIGN, INFINITE}, HALF = {10, -14, 0x8000, 0x7c00};

static rounding rounding_mode(const cpu *c) {
    return bits(c->fpscr, 23, 22);
}
static bool is_nan(uint32_t x) {
    return (x & ~SIGN) > INFINITE;
}
static bool is_signalling(uint32_t x) {
    return is_nan(x) && !(x & QUIET);
}

static double unpack(cpu *c, uint32_t x) {
    if (c->fpscr & FLUSH_TO_ZERO && !(x & INFINITE) && x & ~SIGN) {
        c->fpscr |= DENORMAL;
        x &= SIGN;
    }
    float value;
    memcpy(&value, &x, sizeof value);
    return value;
}

static double round_to_integer(double x, rounding mode) {
    return mode == TO_NEAREST ? nearbyint(x)
           : mode == UPWARD   ? ceil(x)
           : mode == DOWNWARD ? floor(x)
                              : trunc(x);
}

/* The encoding of a finite |x| if exponents had no upper limit, and in `flags` what it lost. */
static uint64_t round_magnitude(double x, const format *f, rounding mode, uint32_t *flags) {
    bool tiny = x == 0 || ilogb(x) < f->least_exponent;
    int exponent = tiny ? f->least_exponent : ilogb(x);
    double scaled = ldexp(x, f->fraction_bits - exponent), whole = round_to_integer(scaled, mode);
    *flags = whole == scaled ? 0 : tiny ? INEXACT | UNDERFLOWED : INEXACT;
    return ((uint64_t)(exponent - f->least_exponent) << f->fraction_bits) + (uint64_t)fabs(whole);
}

static uint32_t pack_as(cpu *c, double x, const format *f, rounding mode) {
    uint32_t sign = signbit(x) ? f->sign : 0, flags;
    if (isnan(x)) {
        c->fpscr |= INVALID;
        return DEFAULT_NAN;
    }
    if (isinf(x)) {
        return sign | f->infinity;
    }
    if (f == &SINGLE && c->fpscr & FLUSH_TO_ZERO && x != 0 && ilogb(x) < f->least_exponent) {
        c->fpscr |= UNDERFLOWED;
        return sign;
    }
    uint64_t magnitude = round_magnitude(x, f, mode, &flags);
    if (magnitude >= f->infinity) {
        flags = OVERFLOWED | INEXACT;
        magnitude = f->infinity - !(mode == TO_NEAREST || mode == (sign ? DOWNWARD : UPWARD));
    }
    c->fpscr |= flags;
    return sign | (uint32_t)magnitude;
}

static uint32_t pack(cpu *c, double x) {
    return pack_as(c, x, &SINGLE, rounding_mode(c));
}

/* `x` is a rounded result, and `error` has the sign of what it misses. An odd last bit then keeps
 * a second rounding from going the wrong way. */
static double round_to_odd(double x, double error) {
    uint64_t encoding;
    memcpy(&encoding, &x, sizeof encoding);
    return !isfinite(x) || !(error < 0 || error > 0) || encoding & 1
               ? x
               : nextafter(x, error > 0 ? INFINITY : -INFINITY);
}

static double sum(const cpu *c, double x, double y) {
    double total = x + y, part = total - x;
    if (total == 0 && rounding_mode(c) == DOWNWARD) {
        return -(-x - y);
    }
    return round_to_odd(total, (x - (total - part)) + (y - part));
}

/* If an operand is a NaN, gives the result that the architecture picks. */
static bool propagate_nan(cpu *c, const uint32_t *operands, unsigned count, uint32_t *result) {
    const uint32_t *chosen = NULL;
    for (const uint32_t *x = operands; x < operands + count; x++) {
        if (is_nan(*x) && (!chosen || (is_signalling(*x) && !is_signalling(*chosen)))) {
            chosen = x;
        }
    }
    if (chosen) {
        c->fpscr |= is_signalling(*chosen) ? INVALID : 0;
        *result = c->fpscr & USE_DEFAULT_NAN ? DEFAULT_NAN : *chosen | QUIET;
    }
    return chosen;
}

/* A quotient or root of singles is never so near a boundary that a double's rounding crosses it. */
static uint32_t compute(cpu *c, operation op, uint32_t n, uint32_t m) {
    double x = unpack(c, n), y = unpack(c, m);
    uint32_t result;
    if (propagate_nan(c, (uint32_t[]){n, m}, 2, &result)) {
        return result;
    }
    switch (op) {
    case OP_VADD: return pack(c, sum(c, x, y));
    case OP_VSUB: return pack(c, sum(c, x, -y));
    case OP_VMUL: return pack(c, x * y);
    case OP_VSQRT: return pack(c, sqrt(y));
    default: c->fpscr |= y == 0 && x != 0 && isfinite(x) ? BY_ZERO : 0; return pack(c, x / y);
    }
}

static uint32_t fused(cpu *c, uint32_t addend, uint32_t n, uint32_t m) {
    double z = unpack(c, addend), product = unpack(c, n) * unpack(c, m);
    bool invalid_product = isnan(product) && !is_nan(n) && !is_nan(m);
    uint32_t result;
    if ((!invalid_product || is_signalling(addend)) &&
        propagate_nan(c, (uint32_t[]){addend, n, m}, 3, &result)) {
        return result;
    }
    return pack(c, sum(c, z, product));
}

static void compare(cpu *c, uint32_t d, uint32_t m, bool any_nan_is_invalid) {
    double x = unpack(c, d), y = unpack(c, m);
    uint32_t nzcv = x == y ? 0x6 : x < y ? 0x8 : x > y ? 0x2 : 0x3;
    if (is_signalling(d) || is_signalling(m) || (any_nan_is_invalid && nzcv == 0x3)) {
        c->fpscr |= INVALID;
    }
    c->fpscr = nzcv << 28 | bits(c->fpscr, 27, 0);
}

static uint32_t to_fixed(cpu *c, const instruction *i, uint32_t m, rounding mode) {
    const double far = 0x1p40;
    double exact = ldexp(unpack(c, m), i->amount), whole = round_to_integer(exact, mode);
    bool invalid = isnan(exact);
    uint32_t result =
        invalid ? 0
                : saturate((int64_t)fmin(fmax(whole, -far), far), i->width, i->is_signed, &invalid);
    c->fpscr |= invalid ? INVALID : whole != exact ? INEXACT : 0;
    return result;
}

static uint32_t from_fixed(cpu *c, const instruction *i, uint32_t m, rounding mode) {
    double whole = i->is_signed ? (double)sign_extend(m, i->width) : m & low_mask(i->width);
    return pack_as(c, ldexp(whole, -i->amount), &SINGLE, mode);
}

static uint32_t to_half(cpu *c, uint32_t m) {
    uint32_t nan;
    double x = unpack(c, m);
    if (propagate_nan(c, &m, 1, &nan)) {
        return (nan >> 16 & HALF.sign) | HALF.infinity | bits(nan, 22, 13);
    }
    return pack_as(c, x, &HALF, rounding_mode(c));
}

static uint32_t from_half(cpu *c, uint32_t h) {
    uint32_t sign = (h & HALF.sign) << 16, exponent = bits(h, 14, 10), fraction = bits(h, 9, 0);
    if (exponent == 31) {
        uint32_t result = sign | INFINITE | fraction << 13;
        propagate_nan(c, &result, 1, &result);
        return result;
    }
    return sign |
           pack(c, exponent ? ldexp(1024 + fraction, (int)exponent - 25) : ldexp(fraction, -24));
}

static void convert_half(cpu *c, const instruction *i) {
    unsigned low = i->variant & VARIANT_X ? 16 : 0;
    if (c->fpscr & ALTERNATIVE_HALF) {
        cpu_fault(c, "the alternative half-precision format is not simulated");
    }
    c->s[i->d] = i->op == OP_VCVT_FROM_HALF
                     ? from_half(c, c->s[i->m] >> low)
                     : (c->s[i->d] & ~(0xffffu << low)) | to_half(c, c->s[i->m]) << low;
}

static unsigned arithmetic(cpu *c, const instruction *i) {
    uint32_t n = c->s[i->n], m = c->s[i->m], *d = &c->s[i->d];
    bool x = i->variant & VARIANT_X, y = i->variant & VARIANT_Y;
    uint32_t product_sign = x ? SIGN : 0, addend = y ? *d ^ SIGN : *d;
    switch (i->op) {
    case OP_VMOV: *d = m; return 1;
    case OP_VMOV_IMMEDIATE: *d = i->imm; return 1;
    case OP_VABS: *d = m & ~SIGN; return 1;
    case OP_VNEG: *d = m ^ SIGN; return 1;
    case OP_VADD:
    case OP_VSUB: *d = compute(c, i->op, n, m); return 1;
    case OP_VMUL: *d = compute(c, OP_VMUL, n, m) ^ product_sign; return 1;
    case OP_VDIV: *d = compute(c, OP_VDIV, n, m); return FLOAT_DIVIDE_CYCLES;
    case OP_VSQRT: *d = compute(c, OP_VSQRT, m, m); return FLOAT_DIVIDE_CYCLES;
    case OP_VMLA:
        *d = compute(c, OP_VADD, addend, compute(c, OP_VMUL, n, m) ^ product_sign);
        return FLOAT_ACCUMULATE_CYCLES;
    case OP_VFMA: *d = fused(c, addend, n ^ product_sign, m); return FLOAT_ACCUMULATE_CYCLES;
    case OP_VCMP: compare(c, *d, x ? 0 : m, y); return 1;
    case OP_VCVT_TO_FIXED: *d = to_fixed(c, i, m, x ? rounding_mode(c) : TOWARD_ZERO); return 1;
    case OP_VCVT_FROM_FIXED: *d = from_fixed(c, i, m, x ? rounding_mode(c) : TO_NEAREST); return 1;
    default: convert_half(c, i); return 1;
    }
}

unsigned fpu_execute(cpu *c, const instruction *i) {
    fpu_activate(c);
    switch (i->op) {
    case OP_TO_FLOAT:
        c->s[i->n + i->width - 1] = c->r[i->a];
        c->s[i->n] = c->r[i->d];
        return i->width;
    case OP_FROM_FLOAT:
        c->r[i->d] = c->s[i->n];
        if (i->width == 2) {
            c->r[i->a] = c->s[i->n + 1];
        }
        return i->width;
    case OP_VMSR: c->fpscr = c->r[i->n] & FPSCR_WRITABLE; return 1;
    case OP_VMRS:
        c->r[i->d] = c->fpscr;
        if (i->d == DISCARD) {
            c->n = bit(c->fpscr, 31);
            c->z = bit(c->fpscr, 30);
            c->c = bit(c->fpscr, 29);
            c->v = bit(c->fpscr, 28);
        }
        return 1;
    default: return arithmetic(c, i);
    }
}
