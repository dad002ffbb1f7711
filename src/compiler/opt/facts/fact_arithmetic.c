/* How facts combine. facts.c applies this to a routine. */
#include <string.h>

#include "base/numbers.h"
#include "compiler/opt/facts/facts.h"

Fact fact_unknown(unsigned width) {
    return (Fact){{0, ir_mask(width)}, {-(int64_t)ir_sign_bit(width), ir_sign_bit(width) - 1}, ~ir_mask(width), 0};
}

Fact fact_exactly(uint32_t bits, unsigned width) {
    bits &= ir_mask(width);
    return (Fact){{bits, bits}, {ir_signed(bits, width), ir_signed(bits, width)}, ~bits, bits};
}

/* An empty meeting means unreachable code, where anything holds. */
static inline void meet(Range *range, int64_t low, int64_t high) {
    if (low > high || low > range->high || high < range->low) return;
    *range = (Range){MAX(range->low, low), MIN(range->high, high)};
}

/* The value is congruent to some number in low..high. */
static inline __attribute__((always_inline)) void meet_wrapped(Fact *fact, int64_t low, int64_t high, unsigned width) {
    int64_t size = INT64_C(1) << width, wrapped = low & (size - 1);
    if (wrapped + (high - low) < size) meet(&fact->as_unsigned, wrapped, wrapped + (high - low));
    if (wrapped >= size / 2) wrapped -= size;
    if (wrapped + (high - low) < size / 2) meet(&fact->as_signed, wrapped, wrapped + (high - low));
}

Fact fact_tighten(Fact fact, unsigned width) {
    meet(&fact.as_unsigned, fact.ones, ~fact.zeros);
    meet_wrapped(&fact, fact.as_signed.low, fact.as_signed.high, width);
    uint32_t low = (uint32_t)fact.as_unsigned.low, step = ir_mask(MIN(trailing_zeros(~fact.zeros), width));
    meet(&fact.as_unsigned, low, fact.as_unsigned.high & ~(int64_t)step);
    meet_wrapped(&fact, fact.as_unsigned.low, fact.as_unsigned.high, width);
    low = (uint32_t)fact.as_unsigned.low;
    uint32_t common = ~ir_mask(bit_length(low ^ (uint32_t)fact.as_unsigned.high));
    fact.ones = (fact.ones & ~common) | (low & common);
    fact.zeros = (fact.zeros & ~common) | (~low & common);
    return fact;
}

Fact fact_between(int64_t low, int64_t high, unsigned width) {
    if (low >= 0 && low <= high && high < ir_sign_bit(width)) {
        uint32_t common = ~ir_mask(bit_length((uint32_t)(low ^ high)));
        return (Fact){{low, high}, {low, high}, ~(uint32_t)low & common, (uint32_t)low & common};
    }
    Fact fact = fact_unknown(width);
    meet_wrapped(&fact, low, high, width);
    return fact_tighten(fact, width);
}

Fact fact_either(Fact a, Fact b) {
    return (Fact){range_hull(a.as_unsigned, b.as_unsigned), range_hull(a.as_signed, b.as_signed), a.zeros & b.zeros,
                  a.ones & b.ones};
}

Fact fact_both(Fact a, Fact b, unsigned width) {
    if (!memcmp(&a, &b, sizeof a)) return a;
    meet(&a.as_unsigned, b.as_unsigned.low, b.as_unsigned.high);
    meet(&a.as_signed, b.as_signed.low, b.as_signed.high);
    a.zeros |= b.zeros & ~a.ones;
    a.ones |= b.ones & ~a.zeros;
    return fact_tighten(a, width);
}

bool fact_includes(Fact outer, Fact inner) {
    return range_within(inner.as_unsigned, outer.as_unsigned.low, outer.as_unsigned.high) &&
           range_within(inner.as_signed, outer.as_signed.low, outer.as_signed.high) && !(outer.zeros & ~inner.zeros) &&
           !(outer.ones & ~inner.ones);
}

static Range widen_range(Range old, Range new, Range top, const Thresholds *thresholds, unsigned width) {
    bool is_signed = top.low < 0;
    for (unsigned i = 0; i < thresholds->count; i++) {
        int64_t number = is_signed ? (int64_t)ir_signed(thresholds->bits[i], width) : thresholds->bits[i];
        top.high = number + 1 >= new.high ? MIN(top.high, MAX(number - 1, new.high)) : top.high;
        top.low = number - 1 <= new.low ? MAX(top.low, MIN(number + 1, new.low)) : top.low;
    }
    /* `Step := -Step` only mirrors the range. */
    if (is_signed && new.low == -old.high) top.low = new.low;
    if (is_signed && new.high == -old.low) top.high = new.high;
    return (Range){new.low < old.low ? top.low : old.low, new.high > old.high ? top.high : old.high};
}

Fact fact_widen(Fact old, Fact new, const Thresholds *thresholds, unsigned width) {
    Fact top = fact_unknown(width), fact = fact_either(old, new);
    fact.as_unsigned = widen_range(old.as_unsigned, new.as_unsigned, top.as_unsigned, thresholds, width);
    fact.as_signed = widen_range(old.as_signed, new.as_signed, top.as_signed, thresholds, width);
    uint32_t kept = ir_mask(trailing_zeros((fact.zeros ^ old.zeros) | (fact.ones ^ old.ones)));
    fact.zeros = (fact.zeros & kept) | top.zeros;
    fact.ones &= kept;
    return fact;
}

static Fact complement(Fact fact, unsigned width) {
    int64_t mask = ir_mask(width);
    return (Fact){{mask - fact.as_unsigned.high, mask - fact.as_unsigned.low},
                  {-1 - fact.as_signed.high, -1 - fact.as_signed.low},
                  fact.ones | ~ir_mask(width),
                  fact.zeros & ir_mask(width)};
}

static Fact sum(Fact a, Fact b, Range carry, unsigned width) {
    Fact fact = fact_unknown(width);
    meet_wrapped(&fact, a.as_unsigned.low + b.as_unsigned.low + carry.low,
                 a.as_unsigned.high + b.as_unsigned.high + carry.high, width);
    meet_wrapped(&fact, a.as_signed.low + b.as_signed.low + carry.low, a.as_signed.high + b.as_signed.high + carry.high,
                 width);
    /* A bit is known where both operands' are, and the carries of the least and the greatest sum agree. */
    uint32_t least = a.ones + b.ones + (uint32_t)carry.low, greatest = ~a.zeros + ~b.zeros + (uint32_t)carry.high;
    uint32_t known = (a.zeros | a.ones) & (b.zeros | b.ones) & ~(least ^ greatest) & ir_mask(width);
    fact.ones |= least & known;
    fact.zeros |= ~least & known;
    return fact;
}

static void meet_product(Fact *fact, Range a, Range b, unsigned width) {
    if (MAX(a.high, -a.low) >= INT32_MAX || MAX(b.high, -b.low) >= INT32_MAX) return;
    Range ends = range_hull((Range){MIN(a.low * b.low, a.low * b.high), MAX(a.low * b.low, a.low * b.high)},
                            (Range){MIN(a.high * b.low, a.high * b.high), MAX(a.high * b.low, a.high * b.high)});
    if (ends.high / 2 - ends.low / 2 < INT32_MAX) meet_wrapped(fact, ends.low, ends.high, width);
}

static Fact product(Fact a, Fact b, unsigned width) {
    Fact fact = fact_unknown(width);
    meet_product(&fact, a.as_unsigned, b.as_unsigned, width);
    meet_product(&fact, a.as_signed, b.as_signed, width);
    fact.zeros |= ir_mask(trailing_zeros(~a.zeros) + trailing_zeros(~b.zeros));
    return fact;
}

static Fact shifted(IrOp op, Fact a, Range count, unsigned width) {
    Fact fact = fact_unknown(width);
    unsigned least = (unsigned)MIN(count.low, 32), most = (unsigned)MIN(count.high, 32);
    if (op == IR_SHL) {
        if (most < width) fact = product(a, fact_between(INT64_C(1) << least, INT64_C(1) << most, width), width);
        if (least == most && most < width) {
            fact.zeros |= a.zeros << least;
            fact.ones = a.ones << least & ir_mask(width);
        }
        fact.zeros |= ir_mask(least);
    } else if (op == IR_SHR) {
        fact.as_unsigned = (Range){a.as_unsigned.low >> most, a.as_unsigned.high >> least};
        if (least == most && most < width) {
            fact.zeros |= a.zeros >> least;
            fact.ones = a.ones >> least;
        }
    } else {
        fact.as_signed = (Range){floor_divide(a.as_signed.low, INT64_C(1) << (a.as_signed.low < 0 ? least : most)),
                                 floor_divide(a.as_signed.high, INT64_C(1) << (a.as_signed.high < 0 ? most : least))};
    }
    return fact;
}

static Fact divided(IrOp op, Fact a, Fact b, unsigned width) {
    Range top = a.as_signed, bottom = b.as_signed;
    int64_t magnitude = MAX(top.high, -top.low), least = MAX(bottom.low, 1),
            remainder = MAX(MAX(bottom.high, -bottom.low) - 1, 0);
    if (op == IR_UDIV)
        return fact_between(a.as_unsigned.low / MAX(b.as_unsigned.high, 1),
                            a.as_unsigned.high / MAX(b.as_unsigned.low, 1), width);
    if (op == IR_UMOD) return fact_between(0, MIN(a.as_unsigned.high, MAX(b.as_unsigned.high - 1, 0)), width);
    if (op == IR_SMOD) return fact_between(MAX(MIN(top.low, 0), -remainder), MIN(MAX(top.high, 0), remainder), width);
    return bottom.low >= 0 ? fact_between(MIN(top.low, 0) / least, MAX(top.high, 0) / least, width)
                           : fact_between(-magnitude, magnitude, width);
}

static Fact compared(IrOp op, Fact a, Fact b) {
    bool is_signed = op == IR_SLT || op == IR_SGE, is_inverted = op == IR_NE || op == IR_UGE || op == IR_SGE, holds,
         fails;
    Range left = is_signed ? a.as_signed : a.as_unsigned, right = is_signed ? b.as_signed : b.as_unsigned;
    if (op == IR_EQ || op == IR_NE) {
        holds = fact_is_constant(a) && fact_is_constant(b) && left.low == right.low;
        fails = left.high < right.low || right.high < left.low || a.as_signed.high < b.as_signed.low ||
                b.as_signed.high < a.as_signed.low || (a.ones & b.zeros) || (a.zeros & b.ones);
    } else {
        holds = left.high < right.low;
        fails = left.low >= right.high;
    }
    return holds || fails ? fact_exactly(holds != is_inverted, 1) : fact_unknown(1);
}

static Fact bitwise(IrOp op, Fact a, Fact b, unsigned width) {
    Fact fact = fact_unknown(width);
    fact.zeros = op == IR_AND  ? a.zeros | b.zeros
                 : op == IR_OR ? a.zeros & b.zeros
                               : (a.zeros & b.zeros) | (a.ones & b.ones);
    fact.ones = op == IR_AND  ? a.ones & b.ones
                : op == IR_OR ? a.ones | b.ones
                              : (a.ones & b.zeros) | (a.zeros & b.ones);
    if (op == IR_AND) fact.as_unsigned.high = MIN(a.as_unsigned.high, b.as_unsigned.high);
    if (op == IR_OR) fact.as_unsigned.low = MAX(a.as_unsigned.low, b.as_unsigned.low);
    /* Operands that are sign extensions give one. */
    uint32_t reach =
        (uint32_t)MAX(MAX(a.as_signed.high, -1 - a.as_signed.low), MAX(b.as_signed.high, -1 - b.as_signed.low));
    fact.as_signed = (Range){-1 - (int64_t)ir_mask(bit_length(reach)), ir_mask(bit_length(reach))};
    return fact;
}

static Fact resized(IrOp op, Fact a, unsigned width, unsigned operand_width) {
    Fact fact = fact_unknown(width);
    if (op != IR_SEXT) meet_wrapped(&fact, a.as_unsigned.low, a.as_unsigned.high, width);
    if (op != IR_ZEXT) meet_wrapped(&fact, a.as_signed.low, a.as_signed.high, width);
    fact.zeros |= a.zeros & ir_mask(operand_width);
    fact.ones = a.ones & ir_mask(width);
    return fact;
}

static Fact untightened(IrOp op, unsigned width, unsigned operand_width, const Fact *args) {
    switch (op) {
    case IR_ADD: return sum(args[0], args[1], (Range){0, 0}, width);
    case IR_SUB: return sum(args[0], complement(args[1], width), (Range){1, 1}, width);
    case IR_CONFINE: return args[0];
    case IR_ADC: return sum(args[0], args[1], args[2].as_unsigned, 8);
    case IR_SBC: return sum(args[0], complement(args[1], 8), args[2].as_unsigned, 8);
    case IR_ROL:
        return sum(fact_tighten(shifted(IR_SHL, args[0], (Range){1, 1}, 8), 8), fact_exactly(0, 8), args[1].as_unsigned,
                   8);
    case IR_ROR:
        return bitwise(IR_OR, fact_tighten(shifted(IR_SHR, args[0], (Range){1, 1}, 8), 8),
                       fact_either(fact_exactly((uint32_t)args[1].as_unsigned.low << 7, 8),
                                   fact_exactly((uint32_t)args[1].as_unsigned.high << 7, 8)),
                       8);
    case IR_ADD_SIGN:
        return sum(args[0], fact_between(args[1].as_signed.low < 0 ? -1 : 0, args[1].as_signed.high < 0 ? -1 : 0, 8),
                   (Range){0, 0}, 8);
    case IR_MUL:
    case IR_STRIDE: return product(args[0], args[1], width);
    case IR_UDIV:
    case IR_SDIV:
    case IR_UMOD:
    case IR_SMOD: return divided(op, args[0], args[1], width);
    case IR_AND:
    case IR_OR:
    case IR_XOR: return bitwise(op, args[0], args[1], width);
    case IR_SHL:
    case IR_SHR:
    case IR_SAR: return shifted(op, args[0], args[1].as_unsigned, width);
    case IR_ZEXT:
    case IR_SEXT:
    case IR_TRUNC: return resized(op, args[0], width, operand_width);
    default: return compared(op, args[0], args[1]);
    }
}

Fact fact_of_operation(IrOp op, unsigned width, unsigned operand_width, const Fact *args) {
    Fact fact = untightened(op, width, operand_width, args);
    return width == 1 ? fact : fact_tighten(fact, width);
}

Fact fact_of_carry(IrOp op, const Fact *args) {
    if (op == IR_ROL || op == IR_ROR) {
        uint32_t bit = op == IR_ROL ? 0x80 : 1;
        return (args[0].zeros | args[0].ones) & bit ? fact_exactly((args[0].ones & bit) != 0, 1) : fact_unknown(1);
    }
    Range a = args[0].as_unsigned, b = (op == IR_SBC ? complement(args[1], 8) : args[1]).as_unsigned,
          carry = args[2].as_unsigned;
    return a.high + b.high + carry.high < 256 ? fact_exactly(0, 1)
           : a.low + b.low + carry.low >= 256 ? fact_exactly(1, 1)
                                              : fact_unknown(1);
}

static void exclude_end(Range *range, int64_t number) {
    meet(range, range->low + (range->low == number), range->high - (range->high == number));
}

Fact fact_assume(Fact subject, IrOp comparison, bool subject_is_left, Fact other, unsigned width) {
    if (comparison == IR_EQ) {
        meet(&subject.as_unsigned, other.as_unsigned.low, other.as_unsigned.high);
        meet(&subject.as_signed, other.as_signed.low, other.as_signed.high);
    } else if (comparison == IR_NE) {
        if (!fact_is_constant(other)) return subject;
        exclude_end(&subject.as_unsigned, other.as_unsigned.low);
        exclude_end(&subject.as_signed, other.as_signed.low);
    } else {
        bool is_signed = comparison == IR_SLT || comparison == IR_SGE,
             is_strict = comparison == IR_SLT || comparison == IR_ULT;
        Range *range = is_signed ? &subject.as_signed : &subject.as_unsigned,
              bound = is_signed ? other.as_signed : other.as_unsigned;
        if (is_strict == subject_is_left)
            meet(range, range->low, bound.high - is_strict);
        else
            meet(range, bound.low + is_strict, range->high);
    }
    return fact_tighten(subject, width);
}
