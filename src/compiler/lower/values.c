/* Scalars. The language gives each operation its true result, but the low bits of a sum, a product or a left shift
 * depend only on the low bits of the operands. So each step is as wide as its true result, or as the bits that are
 * wanted:
 *
 *     ByteVariable := A + B     8 bits          if A + B > 300     16 bits
 *
 * A division or a right shift needs all of its operands' bits, whatever is wanted of it. */
#include "compiler/lower/lowerer.h"

unsigned natural_width(const Expr *expr) {
    return 8 *
           (type_is_ordinal(expr->type) || expr->type->kind == TYPE_FIXED ? range_size(expr->range) : expr->type->size);
}

void lower_operands(Lowerer *lowerer, const Expr *expr, unsigned left_width, unsigned right_width, IrValue *values[2]) {
    if (expr->switches.right_first) values[1] = lower_value(lowerer, expr->right, right_width);
    values[0] = lower_value(lowerer, expr->left, left_width);
    if (!expr->switches.right_first) values[1] = lower_value(lowerer, expr->right, right_width);
}

static IrValue *lower_division(Lowerer *lowerer, const Expr *expr) {
    Range a = expr->left->range, b = expr->right->range;
    Range all = {MIN(MIN(a.low, b.low), expr->range.low), MAX(MAX(a.high, b.high), expr->range.high)};
    if (is_wide(all)) return lower_wide_division(lowerer, expr).bits;
    IrValue *values[2];
    lower_operands(lowerer, expr, range_size(all) * 8, range_size(all) * 8, values);
    if (expr->switches.checks_ranges && b.low <= 0 && b.high >= 0)
        fail_unless(lowerer, is_nonzero(lowerer, values[1]), expr->span, FAILURE_DIVISION);
    IrOp op = expr->operation == TOKEN_DIV ? (all.low < 0 ? IR_SDIV : IR_UDIV) : all.low < 0 ? IR_SMOD : IR_UMOD;
    return ir_binary(lowerer->builder, op, values[0], values[1]);
}

static IrValue *lower_shift(Lowerer *lowerer, const Expr *expr, unsigned width) {
    bool goes_left = expr->operation == TOKEN_SHL;
    IrValue *values[2];
    lower_operands(lowerer, expr,
                   goes_left                   ? width
                   : expr->left->range.low < 0 ? 32
                                               : natural_width(expr->left),
                   8, values);
    if (!range_within(expr->right->range, (Range){0, 31}))
        values[1] = ir_binary_constant(lowerer->builder, IR_AND, values[1], 31);
    return ir_binary(lowerer->builder, goes_left ? IR_SHL : IR_SHR, values[0], values[1]);
}

static IrValue *lower_arithmetic(Lowerer *lowerer, const Expr *expr, unsigned width) {
    IrOp op = IR_XOR;
    switch (expr->operation) {
    case TOKEN_DIV:
    case TOKEN_MOD: return lower_division(lowerer, expr);
    case TOKEN_SHL:
    case TOKEN_SHR: return lower_shift(lowerer, expr, width);
    case TOKEN_PLUS: op = IR_ADD; break;
    case TOKEN_MINUS: op = IR_SUB; break;
    case TOKEN_STAR: op = IR_MUL; break;
    case TOKEN_AND: op = IR_AND; break;
    case TOKEN_OR: op = IR_OR; break;
    default: break;
    }
    IrValue *values[2];
    lower_operands(lowerer, expr, width, width, values);
    return ir_binary(lowerer->builder, op, values[0], values[1]);
}

/* The library takes a number past the end of 0..31, say, as "off the screen". A negative one must stay off it. */
static IrValue *lower_argument_in_range(Lowerer *lowerer, const Expr *conversion) {
    Range range = type_storage_range(conversion->type);
    bool is_subrange = conversion->type->low >= 0 && conversion->type->high < range.high;
    return lower_saturated(lowerer, conversion->left, range, is_subrange ? range.high : range.low);
}

static IrValue *lower_conversion(Lowerer *lowerer, const Expr *expr, unsigned width) {
    const Expr *operand = expr->left;
    if (type_is_any_integer(operand->type)) return lower_wide(lowerer, expr).bits;
    if (expr->is_saturated) return lower_argument_in_range(lowerer, expr);
    bool makes_boolean = expr->type->kind == TYPE_BOOLEAN && !range_within(operand->range, expr->range);
    if (!expr->is_checked && !makes_boolean) return lower_value(lowerer, operand, width);
    IrValue *value;
    if (expr->is_checked && is_wide(operand->range)) {
        WideValue wide = lower_wide(lowerer, operand);
        fail_unless(lowerer, wide_fits_32_bits(lowerer, wide, expr->type->low < 0), expr->span, FAILURE_RANGE);
        value = wide.bits;
    } else {
        value = lower_value(lowerer, operand, natural_width(operand));
    }
    if (expr->is_checked)
        fail_unless(lowerer, lies_within(lowerer, value, operand->range, type_range(expr->type)), expr->span,
                    FAILURE_RANGE);
    return makes_boolean ? is_nonzero(lowerer, value)
                         : ir_resize(lowerer->builder, value, width, operand->range.low < 0);
}

/* The result has at least `width` bits, or else is the whole value. */
static IrValue *lower_bits(Lowerer *lowerer, const Expr *expr, unsigned width) {
    switch (expr->kind) {
    case EXPR_ADDRESS: return lower_pointer_to(lowerer, expr->left);
    case EXPR_ROUTINE: return constant(lowerer, 16, ir_routine_handle(lower_routine(lowerer, expr->symbol->routine)));
    case EXPR_CONVERT: return lower_conversion(lowerer, expr, width);
    case EXPR_CALL: return lower_call(lowerer, expr, NULL);
    case EXPR_INTRINSIC: return lower_intrinsic_value(lowerer, expr);
    case EXPR_UNARY:
    case EXPR_BINARY:
        if (expr->type->kind == TYPE_FIXED) return lower_fixed_operation(lowerer, expr);
        return expr->type->kind == TYPE_BOOLEAN ? lower_boolean(lowerer, expr) : lower_arithmetic(lowerer, expr, width);
    default: return ir_load(lowerer->builder, expr->type->size * 8, lower_address(lowerer, expr));
    }
}

IrValue *lower_value(Lowerer *lowerer, const Expr *expr, unsigned width) {
    if (expr->kind == EXPR_CONSTANT) return constant(lowerer, width, expr->value);
    /* A `fixed` is loaded and stored in 24 bits, and worked on in 32, whose top byte the optimiser drops. */
    if (width == 24) return ir_resize(lowerer->builder, lower_value(lowerer, expr, 32), width, false);
    if (expr->type->kind == TYPE_SET) return lower_small_set(lowerer, expr, width);
    return ir_resize(lowerer->builder, lower_bits(lowerer, expr, MIN(width, natural_width(expr))), width,
                     expr->range.low < 0);
}

IrValue *lower_saturated(Lowerer *lowerer, const Expr *expr, Range range, int64_t if_below) {
    IrBuilder *builder = lowerer->builder;
    unsigned width = range_size(range) * 8;
    if (range_within(expr->range, range)) return lower_value(lowerer, expr, width);
    if (expr->kind == EXPR_CONSTANT) return constant(lowerer, width, expr->value < range.low ? if_below : range.high);
    WideValue wide = is_wide(expr->range) ? lower_wide(lowerer, expr) : (WideValue){0};
    IrValue *bits = wide.bits ? wide.bits : lower_value(lowerer, expr, natural_width(expr));
    IrValue *result = spill(lowerer, ir_resize(builder, bits, width, expr->range.low < 0));
    IrBlock *outside = new_block(lowerer), *limits[] = {new_block(lowerer), new_block(lowerer)},
            *done = new_block(lowerer);
    if (wide.bits) continue_if(lowerer, wide_fits_32_bits(lowerer, wide, range.low < 0), outside);
    Range known = !wide.bits ? expr->range : range.low < 0 ? (Range){INT32_MIN, INT32_MAX} : (Range){0, UINT32_MAX};
    ir_branch(builder, lies_within(lowerer, bits, known, range), done, outside);
    builder->block = outside;
    if (wide.bits) continue_if(lowerer, ir_binary_constant(builder, IR_EQ, wide.is_negative, 0), limits[true]);
    if (wide.bits) known = (Range){0, UINT32_MAX};
    ir_branch(builder, lies_within(lowerer, bits, known, (Range){known.low, range.low - 1}), limits[true],
              limits[false]);
    for (int below = 0; below < 2; below++) {
        builder->block = limits[below];
        ir_store(builder, result, constant(lowerer, width, below ? if_below : range.high));
        continue_in(lowerer, done);
    }
    return ir_load(builder, width, result);
}

IrValue *lower_clamped(Lowerer *lowerer, const Expr *expr, int64_t addend) {
    IrValue *value = lower_saturated(lowerer, expr, (Range){-addend, UINT8_MAX - addend}, -addend);
    return offset_by(lowerer, ir_resize(lowerer->builder, value, 8, false), addend);
}
