/* Sums and comparisons. Flipping the sign bits of two signed numbers adds the same bias to both, which makes them
 * unsigned. The carry of their difference then compares them, and that of their sum tells its true sign. */
#include "compiler/opt/legalize/bytes/parts.h"

IrValue *parts_carrying(IrBuilder *builder, IrOp op, IrValue *first, IrValue *second, IrValue **carry) {
    IrValue *value = second ? IR_EMIT(builder, op, 8, first, second, *carry) : IR_EMIT(builder, op, 8, first, *carry);
    *carry = IR_EMIT(builder, IR_CARRY, 1, value);
    return value;
}

static IrValue *byte(IrBuilder *builder, uint32_t bits) { return ir_constant(builder->routine, 8, bits); }

IrValue *parts_sign(IrBuilder *builder, IrValue *top) {
    return IR_EMIT(builder, IR_ADD_SIGN, 8, byte(builder, 0), top);
}

static bool is_sign(const IrValue *value) { return value->op == IR_ADD_SIGN && ir_is(value->args[0], 0); }

unsigned parts_significant(Number number, bool is_signed) {
    unsigned count = 1;
    while (count < number.count && !fact_fits(number.fact, 8 * count, is_signed)) count++;
    return count;
}

static void add_bias(IrBuilder *builder, Number *number, unsigned top) {
    number->parts.at[top] = ir_binary_constant(builder, IR_XOR, number->parts.at[top], 0x80);
}

static Range exact_sum(IrOp op, Number left, Number right, bool carry) {
    Range a = left.fact.as_signed, b = right.fact.as_signed;
    return op == IR_ADC ? (Range){a.low + b.low + carry, a.high + b.high + carry}
                        : (Range){a.low - b.high - !carry, a.high - b.low - !carry};
}

static bool fits_signed(Range range, unsigned count) {
    return range_within(range, -(int64_t)ir_sign_bit(8 * count), ir_sign_bit(8 * count) - 1);
}

Parts parts_add(IrBuilder *builder, IrOp op, Number left, Number right, bool carry_in) {
    IrValue *carry = ir_constant(builder->routine, 1, carry_in);
    unsigned count = left.count, needed = MAX(parts_significant(left, true), parts_significant(right, true));
    bool has_negative_term = left.fact.as_signed.low < 0 || right.fact.as_signed.low < 0;
    /* The terms' sign bytes need not be made: the sum's own comes from its top byte, or from the carry if it may not
     * fit. */
    if (needed < count && has_negative_term) {
        bool fits = fits_signed(exact_sum(op, left, right, carry_in), needed);
        if (!fits) add_bias(builder, &left, needed - 1);
        if (!fits) add_bias(builder, &right, needed - 1);
        for (unsigned i = 0; i < needed; i++)
            left.parts.at[i] = parts_carrying(builder, op, left.parts.at[i], right.parts.at[i], &carry);
        IrValue *sign = fits ? parts_sign(builder, left.parts.at[needed - 1])
                             : parts_carrying(builder, IR_SBC, byte(builder, 0), byte(builder, 0), &carry);
        for (unsigned i = needed; i < count; i++) left.parts.at[i] = sign;
        return left.parts;
    }
    /* The sign of a narrower addend becomes a decrement of the top byte, which is cheaper than making it. */
    if (op == IR_ADC && count == 2 && is_sign(left.parts.at[1]) && !is_sign(right.parts.at[1]))
        return parts_add(builder, op, right, left, carry_in);
    if (op == IR_ADC && count == 2 && is_sign(right.parts.at[1])) {
        left.parts.at[1] = IR_EMIT(builder, IR_ADD_SIGN, 8, left.parts.at[1], right.parts.at[1]->args[1]);
        right.parts.at[1] = byte(builder, 0);
    }
    for (unsigned i = 0; i < count; i++) {
        /* A difference of unsigned numbers has equal bytes above them. */
        bool repeats = op == IR_SBC && i > MAX(parts_significant(left, false), parts_significant(right, false));
        left.parts.at[i] =
            repeats ? left.parts.at[i - 1] : parts_carrying(builder, op, left.parts.at[i], right.parts.at[i], &carry);
    }
    return left.parts;
}

static IrValue *compare_for_equality(IrBuilder *builder, IrOp op, Number left, Number right, bool wants_carry) {
    unsigned count = MIN(MAX(parts_significant(left, false), parts_significant(right, false)),
                         MAX(parts_significant(left, true), parts_significant(right, true)));
    if (count == 1 && !wants_carry) return ir_binary(builder, op, left.parts.at[0], right.parts.at[0]);
    IrValue *bits = byte(builder, 0), *carry = ir_constant(builder->routine, 1, 1);
    for (unsigned i = 0; i < count; i++)
        bits = ir_binary(builder, IR_OR, bits, ir_binary(builder, IR_XOR, left.parts.at[i], right.parts.at[i]));
    if (!wants_carry) return ir_binary_constant(builder, op, bits, 0);
    parts_carrying(builder, IR_SBC, op == IR_NE ? bits : byte(builder, 0), op == IR_NE ? byte(builder, 1) : bits,
                   &carry);
    return carry;
}

IrValue *parts_compare(IrBuilder *builder, IrOp op, Number left, Number right, bool wants_carry, bool *is_inverted) {
    *is_inverted = false;
    if (op == IR_EQ || op == IR_NE) return compare_for_equality(builder, op, left, right, wants_carry);
    bool is_signed = op == IR_SLT || op == IR_SGE;
    unsigned top = MAX(parts_significant(left, is_signed), parts_significant(right, is_signed)) - 1, first = 0;
    IrValue *carry = ir_constant(builder->routine, 1, 1), *difference = NULL;
    while (first < top && ir_is(right.parts.at[first], 0)) first++;
    if (first == top && !wants_carry) return ir_binary(builder, op, left.parts.at[top], right.parts.at[top]);
    if (is_signed && first == top && ir_is(right.parts.at[top], 0)) {
        parts_carrying(builder, IR_SBC, left.parts.at[top], byte(builder, 0x80), &carry);
        *is_inverted = op == IR_SGE;
        return carry;
    }
    bool tests_sign = is_signed && !wants_carry && fits_signed(exact_sum(IR_SBC, left, right, true), top + 1);
    if (is_signed && !tests_sign) add_bias(builder, &left, top);
    if (is_signed && !tests_sign) add_bias(builder, &right, top);
    for (unsigned i = first; i <= top; i++)
        difference = parts_carrying(builder, IR_SBC, left.parts.at[i], right.parts.at[i], &carry);
    if (tests_sign) return ir_binary_constant(builder, op, difference, 0);
    *is_inverted = op == IR_ULT || op == IR_SLT;
    return carry;
}
