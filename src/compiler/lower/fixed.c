/* Products, quotients and roundings of fixed-point numbers. The checker has made the operands counts of 256ths. A
 * result that lies between two such counts goes towards zero, so that a speed which is damped does come to rest. */
#include "compiler/lower/lowerer.h"

static int64_t magnitude(Range range) { return MAX(-range.low, range.high); }

static IrValue *whole_part(Lowerer *lowerer, IrValue *count) {
    return ir_binary(lowerer->builder, IR_SAR, count, constant(lowerer, 8, 8));
}
static IrValue *low_byte(Lowerer *lowerer, IrValue *count) {
    return ir_binary_constant(lowerer->builder, IR_AND, count, UINT8_MAX);
}

/* With b = 256 h + l, a b / 256 is a h + a l / 256. If even a l needs over 32 bits, a is taken apart in the same way.
 */
static IrValue *multiply(Lowerer *lowerer, IrValue *a, Range of_a, IrValue *b, Range of_b) {
    IrBuilder *builder = lowerer->builder;
    if (magnitude(of_a) < magnitude(of_b)) return multiply(lowerer, b, of_b, a, of_a);
    IrValue *sum = constant(lowerer, 32, 0), *rounding = sum;
    /* A shift rounds down, so a negative product gets 255 first. */
    if (a != b && (of_a.low < 0 || of_b.low < 0))
        rounding = ir_binary(builder, IR_SAR, ir_binary(builder, IR_XOR, a, b), constant(lowerer, 8, 31));
    if (magnitude(of_a) * magnitude(of_b) > INT32_MAX - UINT8_MAX) {
        sum = ir_binary(builder, IR_MUL, a, whole_part(lowerer, b));
        b = low_byte(lowerer, b);
    }
    if (magnitude(of_a) * MIN(magnitude(of_b), UINT8_MAX) > INT32_MAX - UINT8_MAX) {
        sum = ir_binary(builder, IR_ADD, sum, ir_binary(builder, IR_MUL, whole_part(lowerer, a), b));
        a = low_byte(lowerer, a);
    }
    /* 192 / 256 is 3 / 4. */
    unsigned shift = 8;
    for (; ir_is_constant(b) && b->constant % 2 == 0 && shift; shift--)
        b = constant(lowerer, 32, ir_signed(b->constant, 32) / 2);
    rounding = ir_binary_constant(builder, IR_AND, rounding, ir_mask(shift));
    IrValue *product = ir_binary(builder, IR_ADD, ir_binary(builder, IR_MUL, a, b), rounding);
    return ir_binary(builder, IR_ADD, sum, ir_binary(builder, IR_SAR, product, constant(lowerer, 8, shift)));
}

IrValue *lower_fixed_operation(Lowerer *lowerer, const Expr *expr) {
    IrBuilder *builder = lowerer->builder;
    Range a = expr->left->range, b = expr->right->range;
    IrValue *values[2];
    lower_operands(lowerer, expr, 32, 32, values);
    if (expr->operation == TOKEN_STAR) return multiply(lowerer, values[0], a, values[1], b);
    if (expr->switches.checks_ranges)
        fail_unless(lowerer, is_nonzero(lowerer, values[1]), expr->span, FAILURE_DIVISION);
    if (expr->marks_remainder || !range_within(a, type_range(lowerer->program->types.fixed_whole)))
        return CALL_SYSTEM(lowerer, "FixedQuotient", values[0], values[1], constant(lowerer, 8, expr->marks_remainder));
    return ir_binary(builder, a.low < 0 || b.low < 0 ? IR_SDIV : IR_UDIV,
                     ir_binary_constant(builder, IR_MUL, values[0], FIXED_ONE), values[1]);
}

static IrValue *lower_root(Lowerer *lowerer, const Expr *call) {
    const Expr *operand = call->items.items[0];
    IrValue *value = lower_saturated(lowerer, operand, (Range){0, UINT32_MAX}, 0);
    /* The root of a count of 256ths counts 16ths, so it needs four more bits, and that of a whole number eight. */
    return CALL_SYSTEM(lowerer, "FixedRoot", value, constant(lowerer, 8, operand->type->kind == TYPE_FIXED ? 4 : 8));
}

IrValue *lower_fixed_function(Lowerer *lowerer, const Expr *call) {
    if (call->intrinsic == INTRINSIC_SQRT) return lower_root(lowerer, call);
    IrBuilder *builder = lowerer->builder;
    const Expr *operand = call->items.items[0];
    IrValue *count = lower_value(lowerer, operand, 32);
    if (call->intrinsic == INTRINSIC_SQR) return multiply(lowerer, count, operand->range, count, operand->range);
    IrValue *whole = whole_part(lowerer, count);
    if (call->intrinsic == INTRINSIC_FLOOR) return whole;
    /* A half rounds up only from an odd number. */
    IrValue *fraction = ir_binary(builder, IR_OR, ir_resize(builder, count, 8, false),
                                  ir_binary_constant(builder, IR_AND, ir_resize(builder, whole, 8, false), 1));
    return ir_binary(builder, IR_ADD, whole,
                     ir_resize(builder, ir_binary_constant(builder, IR_UGE, fraction, FIXED_ONE / 2 + 1), 32, false));
}
