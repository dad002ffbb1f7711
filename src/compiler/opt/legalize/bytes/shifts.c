/* Shifts by a constant. Whole bytes only move. For the bits that remain, the 6502 shifts one place at a time, so a long
 * way is better made as a whole byte and a short way back. */
#include "base/numbers.h"
#include "compiler/opt/legalize/bytes/parts.h"

static IrValue *byte(IrBuilder *builder, uint32_t bits) { return ir_constant(builder->routine, 8, bits); }
static IrValue *clear(IrBuilder *builder) { return ir_constant(builder->routine, 1, 0); }

/* With ROL or ROR. */
static void rotate(IrBuilder *builder, IrOp op, IrValue **bytes, unsigned count, IrValue *carry) {
    for (unsigned i = 0; i < count; i++) {
        IrValue **next = &bytes[op == IR_ROL ? i : count - 1 - i];
        *next = parts_carrying(builder, op, *next, NULL, &carry);
    }
}

static IrValue *shift_byte(IrBuilder *builder, IrOp op, IrValue *value, unsigned bits) {
    IrOp back = op == IR_ROL ? IR_ROR : IR_ROL;
    IrValue *carry = clear(builder);
    if (bits == 7) {
        parts_carrying(builder, back, value, NULL, &carry);
        return parts_carrying(builder, back, byte(builder, 0), NULL, &carry);
    }
    if (bits == 6) {
        for (unsigned i = 0; i < 3; i++) value = parts_carrying(builder, back, value, NULL, &carry);
        return ir_binary_constant(builder, IR_AND, value, op == IR_ROL ? 0xC0 : 0x03);
    }
    for (unsigned i = 0; i < bits; i++) rotate(builder, op, &value, 1, clear(builder));
    return value;
}

/* `bytes` has room for one more than `count`. */
static void shift_left(IrBuilder *builder, IrValue **bytes, unsigned count, unsigned bits, Fact fact) {
    unsigned length = bit_length((uint32_t)fact.as_unsigned.high);
    if (count == 1) {
        bytes[0] = shift_byte(builder, IR_ROL, bytes[0], bits);
    } else if (length <= 8 && length + bits > 9 && bits < 7) {
        /* Two shifts in A are quicker than one that goes on in memory. */
        bytes[1] = shift_byte(builder, IR_ROR, bytes[0], 8 - bits);
        bytes[0] = shift_byte(builder, IR_ROL, bytes[0], bits);
    } else if (bits >= 6 || (bits == 5 && length <= 8 * (count - 1) && length > 4)) {
        for (unsigned i = count; i > 0; i--) bytes[i] = bytes[i - 1];
        bytes[0] = byte(builder, 0);
        for (unsigned i = bits; i < 8; i++) rotate(builder, IR_ROR, bytes, count + 1, clear(builder));
    } else {
        for (unsigned i = 0; i < bits; i++) rotate(builder, IR_ROL, bytes, count, clear(builder));
    }
}

/* If the byte is 0 + 0 + carry or 0 - 0 - borrow, in this block, returns that carry. */
static IrValue *carry_behind(const IrBuilder *builder, const IrValue *top, IrOp op) {
    return top->op == op && top->block == builder->block && ir_is(top->args[0], 0) && ir_is(top->args[1], 0)
               ? top->args[2]
               : NULL;
}

/* Takes a byte's bits from `position` up as a signed number that has been raised by a bias, or not yet. */
static IrValue *extend_sign_from(IrBuilder *builder, IrValue *value, unsigned position, bool has_bias) {
    uint32_t bias = 1u << position;
    if (!has_bias) value = ir_binary_constant(builder, IR_XOR, value, bias);
    return ir_binary_constant(builder, bias == 0x80 ? IR_XOR : IR_SUB, value, bias);
}

/* Returns how many bytes still matter. */
static unsigned shift_right(IrBuilder *builder, IrValue **bytes, unsigned count, unsigned bits, bool is_signed) {
    IrValue *ninth_bit = count > 1 ? carry_behind(builder, bytes[count - 1], is_signed ? IR_SBC : IR_ADC) : NULL;
    if (ninth_bit) {
        rotate(builder, IR_ROR, bytes, --count, ninth_bit);
        shift_right(builder, bytes, count, bits - 1, false);
        if (is_signed) bytes[count - 1] = extend_sign_from(builder, bytes[count - 1], 8 - bits, true);
    } else if (count == 1 && !is_signed) {
        bytes[0] = shift_byte(builder, IR_ROR, bytes[0], bits);
    } else if (bits >= (count == 1 ? 7 : 5)) {
        bytes[count] = is_signed ? parts_sign(builder, bytes[count - 1]) : byte(builder, 0);
        for (unsigned i = bits; i < 8; i++) rotate(builder, IR_ROL, bytes, count + 1, clear(builder));
        for (unsigned i = 0; i < count; i++) bytes[i] = bytes[i + 1];
    } else if (is_signed && bits < 3) {
        for (unsigned i = 0; i < bits; i++) {
            IrValue *sign = ir_constant(builder->routine, 1, 1);
            parts_carrying(builder, IR_SBC, bytes[count - 1], byte(builder, 0x80), &sign);
            rotate(builder, IR_ROR, bytes, count, sign);
        }
    } else {
        for (unsigned i = 0; i < bits; i++) rotate(builder, IR_ROR, bytes, count, clear(builder));
        if (is_signed) bytes[count - 1] = extend_sign_from(builder, bytes[count - 1], 7 - bits, false);
    }
    return count;
}

static Parts shift_down(IrBuilder *builder, Number number, unsigned distance, bool is_signed) {
    unsigned count = parts_significant(number, is_signed), whole = distance / 8, bits = distance % 8;
    IrValue *top = number.parts.at[count - 1];
    Parts result = {{0}};
    unsigned kept = count - MIN(whole, count);
    for (unsigned i = 0; i < kept; i++) result.at[i] = number.parts.at[whole + i];
    /* A top byte that holds only a sign, or only one bit, gives that to the first step and is then not needed. */
    bool has_one_bit = kept > 1 && fact_fits(number.fact, 8 * count - 7, is_signed);
    if (bits && bits < 6 && has_one_bit && !carry_behind(builder, top, is_signed ? IR_SBC : IR_ADC)) {
        rotate(builder, IR_ROR, result.at, kept--, clear(builder));
        bits--;
    }
    if (kept && bits) kept = shift_right(builder, result.at, kept, bits, is_signed);
    IrValue *filler = is_signed ? parts_sign(builder, kept ? result.at[kept - 1] : top) : byte(builder, 0);
    for (unsigned i = kept; i < number.count; i++) result.at[i] = filler;
    return result;
}

Parts parts_shift(IrBuilder *builder, IrOp op, Number number, unsigned distance) {
    if (op != IR_SHL) return shift_down(builder, number, distance, op == IR_SAR && number.fact.as_signed.low < 0);
    unsigned whole = MIN(distance / 8, number.count);
    Parts result = {{0}};
    for (unsigned i = 0; i < number.count; i++)
        result.at[i] = i < whole ? byte(builder, 0) : number.parts.at[i - whole];
    if (whole < number.count) shift_left(builder, result.at + whole, number.count - whole, distance % 8, number.fact);
    return result;
}
