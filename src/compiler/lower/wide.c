/* Arithmetic that mixes longword with signed numbers. `U - L` may be anything from -2^31 to over 2^32, so no 32-bit
 * type holds it. Where only its low bits are wanted, that does not matter. Where it is compared, divided or written, a
 * flag for its sign is worked out beside the 32 bits, and the two make a number of 33 bits. */
#include "compiler/lower/lowerer.h"

static IrValue *byte_of(Lowerer *lowerer, IrValue *flag) { return ir_resize(lowerer->builder, flag, 8, false); }

static void lower_wide_operands(Lowerer *lowerer, const Expr *expr, WideValue values[2]) {
    if (expr->switches.right_first) values[1] = lower_wide(lowerer, expr->right);
    values[0] = lower_wide(lowerer, expr->left);
    if (!expr->switches.right_first) values[1] = lower_wide(lowerer, expr->right);
}

IrValue *wide_magnitude(Lowerer *lowerer, WideValue value) {
    IrBuilder *builder = lowerer->builder;
    IrValue *ones =
        ir_binary(builder, IR_SUB, constant(lowerer, 32, 0), ir_resize(builder, value.is_negative, 32, false));
    return ir_binary(builder, IR_SUB, ir_binary(builder, IR_XOR, value.bits, ones), ones);
}

IrValue *wide_fits_32_bits(Lowerer *lowerer, WideValue value, bool is_signed) {
    IrValue *expected = is_signed ? byte_of(lowerer, ir_binary_constant(lowerer->builder, IR_SLT, value.bits, 0))
                                  : constant(lowerer, 8, 0);
    return ir_binary(lowerer->builder, IR_EQ, value.is_negative, expected);
}

void store_any_integer(Lowerer *lowerer, IrValue *address, const Expr *number) {
    WideValue value = lower_wide(lowerer, number);
    ir_store(lowerer->builder, address, value.bits);
    ir_store(lowerer->builder, offset_by(lowerer, address, 4), value.is_negative);
}

static WideValue load_any_integer(Lowerer *lowerer, IrValue *address) {
    IrValue *bits = ir_load(lowerer->builder, 32, address);
    return (WideValue){bits, ir_load(lowerer->builder, 8, offset_by(lowerer, address, 4))};
}

static WideValue signed_as(Lowerer *lowerer, IrValue *bits, IrValue *is_negative) {
    return (WideValue){bits,
                       ir_binary(lowerer->builder, IR_AND, is_negative, byte_of(lowerer, is_nonzero(lowerer, bits)))};
}

WideValue lower_wide_division(Lowerer *lowerer, const Expr *expr) {
    IrBuilder *builder = lowerer->builder;
    WideValue values[2];
    lower_wide_operands(lowerer, expr, values);
    if (expr->switches.checks_ranges)
        fail_unless(lowerer, is_nonzero(lowerer, values[1].bits), expr->span, FAILURE_DIVISION);
    bool is_quotient = expr->operation == TOKEN_DIV;
    IrValue *dividend = wide_magnitude(lowerer, values[0]), *divisor = wide_magnitude(lowerer, values[1]);
    WideValue result = {ir_binary(builder, is_quotient ? IR_UDIV : IR_UMOD, dividend, divisor), values[0].is_negative};
    if (is_quotient) result.is_negative = ir_binary(builder, IR_XOR, result.is_negative, values[1].is_negative);
    return signed_as(lowerer, wide_magnitude(lowerer, result), result.is_negative);
}

static WideValue lower_wide_operation(Lowerer *lowerer, const Expr *expr) {
    IrBuilder *builder = lowerer->builder;
    TokenKind operation = expr->operation;
    if (operation == TOKEN_DIV || operation == TOKEN_MOD) return lower_wide_division(lowerer, expr);
    WideValue values[2];
    lower_wide_operands(lowerer, expr, values);
    WideValue a = values[0], b = values[1];
    if (operation == TOKEN_AND || operation == TOKEN_OR) {
        IrOp op = operation == TOKEN_AND ? IR_AND : IR_OR;
        IrValue *bits = ir_binary(builder, op, a.bits, b.bits);
        return (WideValue){bits, ir_binary(builder, op, a.is_negative, b.is_negative)};
    }
    IrValue *signs_differ = ir_binary(builder, IR_XOR, a.is_negative, b.is_negative);
    if (operation == TOKEN_XOR) return (WideValue){ir_binary(builder, IR_XOR, a.bits, b.bits), signs_differ};
    if (operation == TOKEN_STAR) return signed_as(lowerer, ir_binary(builder, IR_MUL, a.bits, b.bits), signs_differ);
    /* The bits above the lowest 32 are -1 for a negative number, and are summed with the carry. */
    bool adds = operation == TOKEN_PLUS;
    IrOp op = adds ? IR_ADD : IR_SUB;
    IrValue *bits = ir_binary(builder, op, a.bits, b.bits);
    IrValue *carry =
        byte_of(lowerer, adds ? ir_binary(builder, IR_ULT, bits, a.bits) : ir_binary(builder, IR_ULT, a.bits, b.bits));
    IrValue *negated_top =
        ir_binary(builder, adds ? IR_SUB : IR_ADD, ir_binary(builder, op, a.is_negative, b.is_negative), carry);
    return (WideValue){bits, byte_of(lowerer, ir_binary_constant(builder, IR_SGE, negated_top, 1))};
}

WideValue lower_wide(Lowerer *lowerer, const Expr *expr) {
    if (expr->kind == EXPR_CONVERT && type_is_any_integer(expr->left->type))
        return load_any_integer(lowerer, lower_address(lowerer, expr->left));
    if (is_wide(expr->range) && expr->kind == EXPR_BINARY) return lower_wide_operation(lowerer, expr);
    IrValue *bits = lower_value(lowerer, expr, 32);
    return (WideValue){bits, expr->range.low < 0
                                 ? byte_of(lowerer, ir_binary_constant(lowerer->builder, IR_SLT, bits, 0))
                                 : constant(lowerer, 8, 0)};
}

IrValue *lower_wide_comparison(Lowerer *lowerer, const Expr *expr) {
    IrBuilder *builder = lowerer->builder;
    WideValue values[2];
    lower_wide_operands(lowerer, expr, values);
    /* Each side's rank: two for its sign, and one for having the greater bits. */
    IrValue *ranks[2];
    for (int side = 0; side < 2; side++) {
        IrValue *is_greater = byte_of(lowerer, ir_binary(builder, IR_ULT, values[!side].bits, values[side].bits));
        ranks[side] =
            ir_binary(builder, IR_OR, ir_binary_constant(builder, IR_MUL, values[!side].is_negative, 2), is_greater);
    }
    return compare_values(lowerer, expr->operation, ranks[0], ranks[1], false);
}
